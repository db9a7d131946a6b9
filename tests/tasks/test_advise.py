"""`advise`, held against brute force."""
