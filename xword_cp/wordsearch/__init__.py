"""Word searches: their values, their files, and finding the words."""
