"""What is kept on disk: the output folder, its record, and checkpoints."""
