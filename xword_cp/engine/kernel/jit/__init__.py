"""Turning the kernel into machine code, and loading that."""
