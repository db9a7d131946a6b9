"""The editor in the browser: `page/` holds the puzzle, and this server asks the API about it.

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
| `starting` | new puzzles: from a size, a file, a theme or a list |
| `choices` | what `filling` and `starting` share: the best so far, and the final choices |
| `replies` | what goes back to the page, with the API's messages in the page's words |
| `compiling` | knows whether the kernel is being compiled, for the page to show |
| `notices` | collects the notices that the API gives during a call |
| `workspace` | the puzzle being edited; decides when to write a draft, save, or ask first |
| `lock` | keeps a second editor away from the same file |
| `drafts` | the format of a draft |
| `exporting` | exports a puzzle to memory, and finds out what a format would lose |
| `reading` | reads files with the options that the editor was started with |
| `document` | a puzzle as the page holds it, to and from a `Grid` |
| `settings` | the rules as the page holds them, to and from `Rules` |
| `cells` | the symbols of a grid's cells, and the keys of its slots |
"""
