"""The public functions and classes. Every front end is written on these alone."""
