// Sets the pages of pages.py, each of which is a `sheet` here. All text comes from `data`, and so
// is never read as markup. Each text is a list of runs, which are pairs of letters and styles.
#let data = json(bytes(sys.inputs.data))
#let gutter = 5mm

// With more entries than this, the lists get four columns, and a puzzle's run down beside its grid.
#let many-entries = 40
// With more than this, they get five.
#let very-many-entries = 100
// The cells of a full-size puzzle are not shrunk below this to fit it on one page.
#let least-cell = 5.5mm
// The ways to fit a sheet on one page, the best first: the size of the text, and the share of the
// page's height that the grid may take.
#let fittings = ((12pt, 0.62), (11pt, 0.62), (10pt, 0.62), (10pt, 0.52), (9pt, 0.52), (8.5pt, 0.47))

#set document(title: data.title, date: none)
#set page(paper: data.paper, margin: 14mm)
#set text(font: data.font, size: 10pt, ligatures: false, overhang: false)
#set par(leading: 0.42em, spacing: 0pt)

// Not every font has raised and lowered figures of its own.
#let styles = (
  b: strong, i: emph, u: underline, s: strike,
  sub: sub.with(typographic: false), sup: super.with(typographic: false),
)
#let plain(runs) = runs.map(((letters, _)) => letters).sum(default: "")
#let styled(runs) = for (letters, names) in runs {
  names.fold(letters, (inner, name) => styles.at(name)(inner))
}

// The line for the name, the version, the title, the author, the address and the notes.
#let head(sheet) = block(below: 0pt, inset: (bottom: 4mm), width: 100%, {
  if sheet.name + sheet.version != () {
    let name-line = if sheet.name != () {
      styled(sheet.name) + ": " + box(width: 85mm, stroke: (bottom: 0.5pt))
    }
    block(inset: (top: 2mm, bottom: 5mm), text(12pt, grid(
      columns: (1fr, auto), align: bottom, name-line, strong(styled(sheet.version)),
    )))
  }
  if sheet.title + sheet.author != () {
    let author-width = if plain(sheet.author).len() > 40 { 60mm } else { auto }
    block(width: 100%, stroke: (bottom: 0.6pt), inset: (bottom: 2mm), grid(
      columns: (1fr, auto), column-gutter: gutter, align: bottom,
      text(20pt, weight: "bold", styled(sheet.title)),
      block(width: author-width, text(11pt, styled(sheet.author))),
    ))
  }
  if sheet.contact != () {
    block(inset: (top: 3mm), text(11pt, sheet.contact.map(styled).join(linebreak())))
  }
  if sheet.notes != () { block(inset: (top: 3mm), emph(styled(sheet.notes))) }
})

// The grid, as large as fits, with cells of `cell` at most.
#let picture(sheet, width, height, cell: 11mm) = {
  let side = calc.min(cell, width / sheet.columns, height / sheet.rows)
  image(bytes(sheet.picture), format: "svg", width: side * sheet.columns)
}

// Text, made smaller if a word of it would run into the next column.
#let long-word = regex("[\\p{Latin}\\p{Greek}\\p{Cyrillic}_]{10,}")
#let fitted(runs) = {
  let long = plain(runs).matches(long-word)
  if long == () { return styled(runs) }
  layout(area => {
    let widest = calc.max(..long.map(word => measure(word.text).width))
    text(calc.min(1, area.width / widest) * 1em, styled(runs))
  })
}

// Whether a row is so long that it must be allowed to run on to the next column.
#let is-long((_, clue, _)) = plain(clue).len() > 250 or plain(clue).split("\n").len() > 5

#let list-row((number, clue, answer), is-last) = block(
  width: 100%, inset: (bottom: if is-last { 1.32em } else { 0.62em }),
  if number == () { fitted(clue + answer) } else if plain(number).len() > 3 {
    // The numbers of linked slots are too wide for their column, and push the clue along.
    par(hanging-indent: 2.05em, h(0.5em) + strong(styled(number)) + h(0.45em) + styled(clue + answer))
  } else {
    grid(
      columns: (1.6em, 1fr), column-gutter: 0.45em,
      align(end, strong(styled(number))), fitted(clue + answer),
    )
  },
)

// The rows of all lists, as blocks that no column break parts unless they are long. A heading is in
// one block with its first two rows, so that it is never left at the foot of a column.
#let blocks(lists, size) = lists.map(((title, rows)) => {
  let first = if rows.len() == 1 or rows.slice(0, 2).any(is-long) { 1 } else { 2 }
  let groups = (range(first), ..range(first, rows.len()).map(index => (index,)))
  groups.map(group => text(size, block(
    width: 100%, breakable: is-long(rows.at(group.first())), {
      if group.first() == 0 {
        block(sticky: true, inset: (bottom: 0.7em), text(1.1em, weight: "bold", styled(title)))
      }
      for index in group { list-row(rows.at(index), index == rows.len() - 1) }
    },
  )))
}).flatten()

// The height of each block at this width, or none if together they are higher than `most`.
// Measuring is the dear part of a sheet, and Typst keeps every result, so it stops when it can.
#let heights-within(blocks, width, most) = {
  let heights = ()
  let total = 0pt
  for each in blocks {
    heights.push(measure(block(width: width, each)).height)
    total += heights.last()
    if total > most { return none }
  }
  heights
}

// How many blocks of these heights go in each column, or none if they do not all fit.
#let packed(heights, column-heights) = {
  let counts = column-heights.map(_ => 0)
  let column = 0
  let used = 0pt
  for height in heights {
    while used + height > column-heights.at(column) {
      column += 1
      if column == column-heights.len() { return none }
      used = 0pt
    }
    counts.at(column) += 1
    used += height
  }
  counts
}

// The blocks, dealt into columns that start at `tops` and all end near one line, no lower than
// `room`. If they do not fit, none.
#let level-columns(blocks, width, tops, room) = {
  let heights = heights-within(blocks, width, tops.map(top => room - top).sum())
  if heights == none { return none }
  let level = (heights.sum(default: 0pt) + tops.sum()) / tops.len()
  for step in range(30) {
    let bottom = calc.min(room, calc.max(level, ..tops) + step * 2mm)
    let counts = packed(heights, tops.map(top => bottom - top))
    if counts != none {
      let start = 0
      let columns = ()
      for (top, count) in tops.zip(counts) {
        columns.push(pad(top: top, blocks.slice(start, count: count).join()))
        start += count
      }
      return columns
    }
    if bottom == room { break }
  }
  none
}

// Each list in a column of its own, which is the easiest to read. If one does not fit, none.
#let own-columns(lists, size, width, top, room) = {
  let columns = lists.map(list => blocks((list,), size))
  if columns.all(column => heights-within(column, width, room - top) != none) {
    columns.map(column => pad(top: top, column.join()))
  }
}

#let column-count(sheet, entries) = {
  if entries > very-many-entries { return 5 }
  if sheet.kind == "definitions" { return if entries > many-entries { 3 } else { 2 } }
  if sheet.kind == "key" and entries <= many-entries / 2 { return 2 }
  if entries > many-entries or sheet.kind != "puzzle" { return 4 }
  if sheet.lists.len() > 2 { 3 } else { 2 }
}

// The grid above the lists. In a newspaper's manner, a long list also runs down its left.
#let spread(sheet) = layout(area => {
  let room = area.height - measure(block(width: area.width, head(sheet))).height - 1mm
  let entries = sheet.lists.map(((_, rows)) => rows.len()).sum(default: 0)
  let count = column-count(sheet, entries)
  let beside = if entries > many-entries and sheet.kind == "puzzle" { 1 } else { 0 }
  let column-width = (area.width - (count - 1) * gutter) / count
  let grid-width = area.width - beside * (column-width + gutter)
  // The fewer its entries, the smaller a grid's cells may get.
  let least-top = sheet.rows * least-cell * calc.min(1, entries / very-many-entries)
  let has-room = room > 0.4 * area.height // Long instructions may take most of a page, or more.

  for (size, share) in if not has-room { () } else if entries == 0 { ((10pt, 0.95),) } else { fittings } {
    let drawn = picture(sheet, grid-width, share * room)
    let top = measure(drawn).height + 6mm
    if top <= least-top { continue }
    let tops = (0pt,) * beside + (top,) * (count - beside)
    let columns = if sheet.lists.len() == count and beside == 0 {
      own-columns(sheet.lists, size, column-width, top, room)
    }
    if columns == none {
      columns = level-columns(blocks(sheet.lists, size), column-width, tops, room)
    }
    if columns != none {
      let placed = place(end, box(width: grid-width, align(center, drawn)))
      return head(sheet) + placed + grid(columns: (1fr,) * count, column-gutter: gutter, ..columns)
    }
  }
  // Too much for one page: the lists run on to further ones.
  head(sheet)
  align(center, picture(sheet, area.width, 0.7 * if has-room { room } else { area.height }))
  v(6mm)
  columns(calc.min(count, 4), gutter: gutter, blocks(sheet.lists, 9.5pt).join())
})

// What an editor asks for: the filled grid on one page, then double-spaced clues with their answers.
#let submission(sheet) = {
  layout(area => {
    let room = area.height - measure(block(width: area.width, head(sheet))).height - 1mm
    head(sheet)
    align(center, picture(sheet, area.width, calc.max(room, 0.5 * area.height), cell: 12mm))
  })
  pagebreak()
  set text(12pt)
  set par(leading: 1.3em)
  for (title, rows) in sheet.lists {
    block(sticky: true, inset: (top: 0.6em, bottom: 1.3em), strong(styled(title)))
    for (index, row) in rows.enumerate() {
      block(sticky: index == 0 and rows.len() > 1, breakable: is-long(row), below: 1.3em, grid(
        columns: (2.6em, 1fr, 32%), column-gutter: 0.8em, ..row.map(fitted),
      ))
    }
  }
}

#for sheet in data.pages {
  set text(dir: if sheet.right-to-left { rtl } else { ltr })
  let is-submission = sheet.kind == "submission"
  let number = if is-submission { context text(dir: ltr, counter(page).display("1 / 1", both: true)) }
  page(
    footer: grid(columns: (1fr, auto), column-gutter: gutter, text(8pt, styled(sheet.copyright)), number),
    if is-submission { submission(sheet) } else { spread(sheet) },
  )
}
