"""The fills of highest score."""
