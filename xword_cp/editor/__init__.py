"""The editor in the browser: its page holds the puzzle, and this server asks the API about it.

The server uses the public API alone, as anyone else's front end would. `docs/editor.md` has a map
of the page, and of the data that goes between the two.

| module | job |
|---|---|
| `server` | listens on loopback, and runs the web server in a thread |
| `browser` | opens the page in the user's browser |
| `guard` | refuses each request that is not from the editor's own page |
| `routes` | decodes each request, and hands it to the module that answers it |
| `questions` | runs one question to the solver at a time, and streams its replies |
| `answers` | the live help: findings, the verdict on the grid, and a slot's words |
| `filling` | Fill and Improve |
| `repairing` | Repair |
| `starting` | new puzzles: from a size, a file, a theme, wanted words or a list |
| `choices` | what those three share: the best so far, and the final choices |
| `replies` | what goes back to the page, with the API's messages in the page's words |
| `compiling` | knows whether the kernel is being compiled, for the page to show |
| `notices` | collects the notices that the API gives during a call |
| `workspace` | the word list, the rules, and the grids that the page's puzzles began as |
| `keeper` | where the work is; writes the draft |
| `opening` | decides between the draft and the file at the start |
| `saving` | Save and Save as, and when to ask first |
| `downloading` | a puzzle as a file for the browser |
| `lock` | keeps a second editor away from the same file |
| `drafts` | the format of a draft |
| `exporting` | exports a puzzle to memory, and finds out what a format would lose |
| `reading` | reads files with the options that the editor was started with |
| `document` | a puzzle as the page holds it, to and from a `Grid` |
| `settings` | the rules as the page holds them, to and from `Rules` |
| `cells` | the symbols of a grid's cells, and the keys of its slots |
"""
