// Character sheets and table references: a stack of blocks under a name.

#import "style.typ": *

#let row-height = 15.5pt
#let red-suit = regex("[♥♦]")

#let titled(title, accent, body) = {
  if title != "" {
    block(above: 13pt, below: 4pt, sticky: true, text(font: display, size: 12pt, fill: accent, title))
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
  let count = part.header.len()
  let shared = part.shares.len() > 0
  let rooms = if shared { part.shares.map(n => room * n / part.shares.sum() - 6pt) } else { (room,) * count }
  let spare = calc.max(0, part.least - part.rows.len())
  set text(size: 9.5pt)
  grid(
    columns: if shared { part.shares.map(n => n * 1fr) } else { (auto,) * count + (1fr,) },
    inset: (x, _) => (y: if shared { 4.4pt } else { 3.2pt }, right: if x < count { 6pt } else { 0pt }),
    stroke: (_, y) => (bottom: if y == 0 { 0.7pt + accent } else { hairline }),
    grid.header(..part.header.map(words => text(size: 8.5pt, fill: quiet, words))),
    ..for row in part.rows {
      row.zip(rooms).map(((words, room)) => typed(words, room)) + if not shared { ([],) }
    },
    ..(v(row-height - 8.8pt),) * (spare * count),
  )
})

#let passage(part, accent, room) = titled(part.title, accent, context {
  let written = if part.text != "" { block(width: room, inset: (y: 3pt), prose(part.text, room)) }
  let spare = calc.max(0, part.least - calc.ceil(measure(written).height / row-height))
  written
  for _ in range(spare) { block(width: 100%, height: row-height, stroke: (bottom: hairline)) }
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
    block(above: 13pt, grid(columns: (half-width, half-width), column-gutter: gutter, ..sides))
  } else {
    let draw = (scores: scores, fields: fields, table: chart, passage: passage, track: track).at(part.kind)
    draw(part, accent, room)
  }
}

#let sheet(part) = framed(part, status: part.status, {
  show red-suit: set text(fill: rgb("#b81f2d"))
  bookmark(part.name)
  v(4pt)
  blocks(part.blocks, rgb(part.accent), body-width)
})
