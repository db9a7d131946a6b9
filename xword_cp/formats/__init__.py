"""Every file that is read or written, one module a format."""
