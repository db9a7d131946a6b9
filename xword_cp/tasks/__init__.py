"""What a user can ask of a crossword, one function each."""
