"""The editor in the browser: `page/` holds the puzzle, and this server asks the API about it."""
