"""Crosswords, one module a format."""
