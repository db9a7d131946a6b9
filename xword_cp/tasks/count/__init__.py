"""The number of fills of a grid. The `task` follows a `plan`, which picks a way for each part."""
