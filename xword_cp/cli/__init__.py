"""The command line: arguments, progress, messages and exit codes. A module per command."""
