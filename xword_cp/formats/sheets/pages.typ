// The sheets of pages.py. All text comes from `data`, and so is never read as markup.
#let data = json(bytes(sys.inputs.data))
#let gutter = 5mm

#set document(title: data.pages.first().title, date: none)
#set page(paper: data.paper, margin: 14mm)
#set text(font: data.font, size: 10pt, ligatures: false, overhang: false)
#set par(leading: 0.42em, spacing: 0pt)

#let head(sheet) = block(below: 0pt, inset: (bottom: 4mm), width: 100%, {
  if sheet.title + sheet.author != "" {
    block(width: 100%, stroke: (bottom: 0.6pt), inset: (bottom: 2mm), grid(
      columns: (1fr, auto), column-gutter: gutter, align: bottom,
      text(20pt, weight: "bold", sheet.title), block(width: if sheet.author.len() > 40 { 60mm } else { auto }, text(11pt, sheet.author)),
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
#let fitted(words) = {
  let long = words.matches(regex("[\\p{Latin}\\p{Greek}\\p{Cyrillic}_]{10,}"))
  if long == () { return words }
  layout(area => {
    let widest = calc.max(..long.map(each => measure(each.text).width))
    text(calc.min(1, area.width / widest) * 1em, words)
  })
}

// The lists as blocks that no column break may part. A heading stays with its first row.
#let blocks(sheet, size) = sheet.lists.map(((title, rows)) => {
  rows.enumerate().map(((index, (number, clue, answer))) => text(size, block(
    width: 100%, breakable: false, inset: (bottom: if index + 1 < rows.len() { 0.62em } else { 1.32em }), {
      if index == 0 and title != "" {
        block(inset: (bottom: 0.7em), text(1.1em, weight: "bold", upper(title)))
      }
      if number == "" { fitted(clue) } else {
        grid(columns: (1.6em, 1fr), column-gutter: 0.45em, align(right, strong(number)), fitted(clue + answer))
      }
    },
  )))
}).flatten()

// The blocks in columns of these heights, or none if they do not fit.
#let packed(all, sizes, heights) = {
  let (columns, used) = (((),), 0pt)
  for (each, size) in all.zip(sizes) {
    while used + size > heights.at(columns.len() - 1) {
      if columns.len() == heights.len() { return none }
      columns.push(())
      used = 0pt
    }
    columns.last().push(each)
    used += size
  }
  columns + ((),) * (heights.len() - columns.len())
}

// The grid above the lists. In a newspaper's manner, a long list also runs down its left.
#let spread(sheet) = layout(area => {
  let room = area.height - measure(block(width: area.width, head(sheet))).height - 1mm
  let count = sheet.lists.map(((_, rows)) => rows.len()).sum(default: 0)
  let number = if count > 100 { 5 } else if count > 40 or sheet.kind != "puzzle" { 4 } else if sheet.lists.len() > 2 { 3 } else { 2 }
  let narrow = (area.width - (number - 1) * gutter) / number
  let beside = if count > 40 and sheet.kind == "puzzle" { 1 } else { 0 }
  let wide = area.width - beside * (narrow + gutter)
  let tries = ((12pt, 0.62), (11pt, 0.62), (10pt, 0.62), (10pt, 0.52), (9pt, 0.52), (8.5pt, 0.47))
  for (size, share) in if count == 0 { ((10pt, 0.95),) } else { tries } {
    let drawn = picture(sheet, wide, share * room)
    let top = measure(drawn).height + 6mm
    let all = blocks(sheet, size)
    let sizes = all.map(each => measure(block(width: narrow, each)).height)
    // The shortest columns that hold them, so that all end near one line.
    let even = (sizes.sum(default: 0pt) + (number - beside) * top) / number
    for extra in range(30) {
      let height = calc.min(room, calc.max(even, top) + extra * 2mm)
      let columns = packed(all, sizes, (height,) * beside + (height - top,) * (number - beside))
      if columns != none and top * 1.0 > sheet.rows * 5.5mm * calc.min(1, count / 100) {
        return head(sheet) + place(right, box(width: wide, align(center, drawn))) + grid(
          columns: (1fr,) * number, column-gutter: gutter,
          ..columns.enumerate().map(((at, column)) => pad(top: if at < beside { 0pt } else { top }, column.join())),
        )
      }
    }
  }
  // Too much for one page: the lists run on to further ones.
  head(sheet)
  align(center, picture(sheet, area.width, 0.7 * room))
  v(6mm)
  columns(calc.min(number, 4), gutter: gutter, blocks(sheet, 9.5pt).join())
})

#let submission(sheet) = {
  head(sheet)
  layout(area => align(center, picture(sheet, area.width, 0.85 * area.height, cell: 12mm)))
  pagebreak()
  set text(12pt)
  set par(leading: 1.3em)
  for (title, rows) in sheet.lists {
    block(sticky: true, inset: (y: 1.3em), strong(upper(title)))
    grid(columns: (2em, 1fr, 32%), column-gutter: 0.8em, row-gutter: 1.3em, ..rows.flatten().map(fitted))
  }
}

#for sheet in data.pages {
  page(footer: text(8pt, sheet.copyright), if sheet.kind == "submission" { submission(sheet) } else { spread(sheet) })
}
