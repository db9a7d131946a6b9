"""Running a search in units, on one thread, on many, or on a cluster."""
