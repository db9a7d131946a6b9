// Sets the pages of pages.py, each of which is a `sheet` here. All text comes from `data`, and so
// is never read as markup.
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

#set document(title: data.pages.first().title, date: none)
#set page(paper: data.paper, margin: 14mm)
#set text(font: data.font, size: 10pt, ligatures: false, overhang: false)
#set par(leading: 0.42em, spacing: 0pt)

// The title, the author and the notes.
#let head(sheet) = block(below: 0pt, inset: (bottom: 4mm), width: 100%, {
  if sheet.title + sheet.author != "" {
    let author-width = if sheet.author.len() > 40 { 60mm } else { auto }
    block(width: 100%, stroke: (bottom: 0.6pt), inset: (bottom: 2mm), grid(
      columns: (1fr, auto), column-gutter: gutter, align: bottom,
      text(20pt, weight: "bold", sheet.title),
      block(width: author-width, text(11pt, sheet.author)),
    ))
  }
  if sheet.notes != "" { block(inset: (top: 3mm), text(style: "italic", sheet.notes)) }
})

// The grid, as large as fits, with cells of `cell` at most.
#let picture(sheet, width, height, cell: 11mm) = {
  let side = calc.min(cell, width / sheet.columns, height / sheet.rows)
  image(bytes(sheet.picture), format: "svg", width: side * sheet.columns)
}

// Text, made smaller if a word of it would run into the next column.
#let long-word = regex("[\\p{Latin}\\p{Greek}\\p{Cyrillic}_]{10,}")
#let fitted(words) = {
  let long = words.matches(long-word)
  if long == () { return words }
  layout(area => {
    let widest = calc.max(..long.map(word => measure(word.text).width))
    text(calc.min(1, area.width / widest) * 1em, words)
  })
}

// The rows of all lists, as blocks that no column break may part. A heading stays with its first row.
#let blocks(lists, size) = lists.map(((title, rows)) => {
  let last = rows.len() - 1
  rows.enumerate().map(((index, (number, clue, answer))) => text(size, block(
    width: 100%, breakable: false, inset: (bottom: if index < last { 0.62em } else { 1.32em }), {
      if index == 0 and title != "" {
        block(inset: (bottom: 0.7em), text(1.1em, weight: "bold", upper(title)))
      }
      if number == "" { fitted(clue) } else {
        grid(
          columns: (1.6em, 1fr), column-gutter: 0.45em,
          align(right, strong(number)), fitted(clue + answer),
        )
      }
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

#let column-count(sheet, entries) = {
  if entries > very-many-entries { return 5 }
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

  for (size, share) in if entries == 0 { ((10pt, 0.95),) } else { fittings } {
    let drawn = picture(sheet, grid-width, share * room)
    let top = measure(drawn).height + 6mm
    if top <= least-top { continue }
    let tops = (0pt,) * beside + (top,) * (count - beside)
    let columns = level-columns(blocks(sheet.lists, size), column-width, tops, room)
    if columns != none {
      let placed = place(right, box(width: grid-width, align(center, drawn)))
      return head(sheet) + placed + grid(columns: (1fr,) * count, column-gutter: gutter, ..columns)
    }
  }
  // Too much for one page: the lists run on to further ones.
  head(sheet)
  align(center, picture(sheet, area.width, 0.7 * room))
  v(6mm)
  columns(calc.min(count, 4), gutter: gutter, blocks(sheet.lists, 9.5pt).join())
})

// What an editor asks for: the filled grid on one page, then double-spaced clues with their answers.
#let submission(sheet) = {
  head(sheet)
  layout(area => align(center, picture(sheet, area.width, 0.85 * area.height, cell: 12mm)))
  pagebreak()
  set text(12pt)
  set par(leading: 1.3em)
  for (title, rows) in sheet.lists {
    block(sticky: true, inset: (y: 1.3em), strong(upper(title)))
    grid(
      columns: (2em, 1fr, 32%), column-gutter: 0.8em, row-gutter: 1.3em,
      ..rows.flatten().map(fitted),
    )
  }
}

#for sheet in data.pages {
  let body = if sheet.kind == "submission" { submission(sheet) } else { spread(sheet) }
  page(footer: text(8pt, sheet.copyright), body)
}
