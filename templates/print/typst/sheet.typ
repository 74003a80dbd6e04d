// Character sheets and table references: a stack of blocks under a name.

#import "style.typ": *

#let row-height = 17pt
#let page-sizes = (13.5pt, 12.5pt, 11.5pt, 10.5pt, 9.5pt, 8.5pt)
#let red-suit = regex("[♥♦]")

#let titled(title, accent, body) = {
  if title != "" {
    block(above: 1.3em, below: 4pt, sticky: true, display(size: 1.15em, fill: accent, title))
  } else { v(10pt, weak: true) }
  body
}

#let scores(part, accent, room) = titled(part.title, accent, {
  let each = room / part.scores.len() - 14pt
  let tile(score) = block(width: 100%, stroke: 0.7pt + accent, radius: 5pt, inset: (x: 3pt, y: 6pt), {
    set align(center)
    block(text(size: 9.5pt, caption(score.label, accent)))
    block(height: 29pt, align(horizon, headline(score.value, 22pt, each)))
    block(height: 6pt, text(size: 8pt, fill: quiet, score.note))
  })
  block(above: 6pt, breakable: false, grid(
    columns: (1fr,) * part.scores.len(),
    column-gutter: 6pt,
    ..part.scores.map(tile),
  ))
})

#let fields(part, accent, room) = block(above: 12pt, grid(
  columns: (auto, 1fr) * part.fields.len(),
  inset: (x, _) => (bottom: 3pt, left: if calc.even(x) and x > 0 { 12pt } else { 0pt }, right: 5pt),
  stroke: (x, _) => if calc.odd(x) { (bottom: hairline) },
  ..part.fields
    .map(((label, words)) => (caption(label, accent), typed(words, room / part.fields.len() - 80pt)))
    .flatten(),
))

#let chart(part, accent, room) = titled(part.title, accent, {
  let rooms = part.shares.map(share => room * share / part.shares.sum() - 6pt)
  let spare = calc.max(0, part.least - part.rows.len())
  set text(size: 0.9em)
  grid(
    columns: part.shares.map(share => share * 1fr),
    inset: (y: if part.least > 0 { 5pt } else { 0.34em }, right: 6pt),
    stroke: (_, y) => (bottom: if y == 0 { 0.7pt + accent } else { hairline }),
    grid.header(..part.header.map(words => grid.cell(align: bottom, text(0.9em, quiet, words)))),
    ..for row in part.rows { row.zip(rooms).map(((words, room)) => typed(words, room)) },
    ..(v(row-height - 10pt),) * (spare * rooms.len()),
  )
})

#let passage(part, accent, room) = titled(part.title, accent, context {
  let written = if part.text != "" { block(width: room, inset: (y: 3pt), prose(part.text, room)) }
  let used = calc.ceil(measure(written).height / row-height)
  if used >= part.least { written } else {
    // The title keeps with the first block, which must not be empty or able to start in no room.
    if used > 0 { block(height: used * row-height, breakable: false, written) }
    let rule = block(width: 100%, height: row-height, breakable: false, stroke: (bottom: hairline))
    for _ in range(part.least - used) { rule }
  }
})

#let track(part, accent, room) = titled(part.title, accent, {
  let across = 26
  let side = room / across - 3pt
  let cell(n) = box(width: side, height: side, stroke: 0.5pt + quiet, radius: 2pt, {
    if n < part.crossed { line(start: (15%, 85%), end: (85%, 15%), stroke: 1pt + ink) }
  })
  block(above: 6pt, grid(columns: (1fr,) * across, row-gutter: 3pt, ..range(part.boxes).map(cell)))
})

#let blocks(parts, accent, room) = for part in parts {
  if part.kind == "beside" {
    let sides = (part.left, part.right).map(side => blocks(side, accent, half-width))
    block(above: 1.3em, grid(columns: (half-width, half-width), column-gutter: gutter, ..sides))
  } else if part.kind == "formatted" {
    import "formatted.typ": formatted
    formatted(part, accent, room)
  } else {
    let draw = (scores: scores, fields: fields, grid: chart, passage: passage, track: track).at(part.kind)
    draw(part, accent, room)
  }
}

#let sheet(part) = framed(part, status: part.status, portrait: part.portrait, {
  show red-suit: set text(fill: rgb("#b81f2d"))
  bookmark(part.name)
  let body(size) = {
    set text(size: size)
    block(width: body-width, blocks(part.blocks, rgb(part.accent), body-width))
  }
  if part.one_page {
    let fits(size) = size == page-sizes.last() or measure(body(size)).height <= body-height - 6pt
    context body(page-sizes.find(fits))
  } else { body(10.5pt) }
})
