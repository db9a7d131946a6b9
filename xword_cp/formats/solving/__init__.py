"""Pages to solve: one HTML file for a crossword or a word search."""
