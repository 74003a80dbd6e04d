// A spell on a ruled page. The rules are the page's background and every line of text is one `pitch` high,
// so a blank of any length, on any page, sits on them. Labels and the gutter paint them out.

#import "style.typ": *

#let lines = 51
#let pitch = body-height / lines - 0.001pt
#let below-baseline = 2.6pt

#let rules = place(top + left, dx: margin.left + body-width, dy: margin.top, curve(
  stroke: hairline,
  ..(curve.move((-body-width, pitch), relative: true), curve.line((body-width, 0pt), relative: true)) * lines,
))

#let dice-table(words) = "\n" in words and words.first() in "123456"

#let blank(field, accent, room) = {
  box(
    fill: white,
    outset: (top: -1pt, bottom: below-baseline + 1pt, left: 1pt),
    inset: (right: 5pt),
    text(..small-caps, fill: accent, bottom-edge: "baseline", field.label),
  )
  if field.text == "" { sym.zws } else if field.plain { field.text } else {
    if lined-up(field.text) or dice-table(field.text) { linebreak() }
    prose(field.text, room)
  }
}

// An empty cell beside a blank holds it open to its least height. The last blank of a column has none:
// its band is held open instead.
#let column(fields, accent, room) = {
  for field in fields.slice(0, -1) {
    let words = blank(field, accent, room)
    if field.lines == 1 { words + parbreak() } else { grid(columns: (0pt, room), v(field.lines * pitch), words) }
  }
  blank(fields.last(), accent, room)
}

// A band that can go on over the page. A grid lays out its text twice, so only long bands use one.
#let long-band(least, first, ..second) = if second.pos() == () {
  grid(columns: (0pt, body-width), v(least), first)
} else {
  let gap = grid.cell(fill: white, stroke: (bottom: 2pt + white), v(least))
  grid(columns: (half-width, gutter, half-width), first, gap, ..second)
}

// Here the gutter is a white border of each column, so that it is as tall as the taller one.
#let short-band(least, first, ..second) = block(breakable: false, if second.pos() == () {
  stack(dir: ltr, block(height: least), block(width: body-width, first))
} else {
  stack(
    dir: ltr,
    block(width: half-width, stroke: (right: gutter + white), outset: (right: gutter / 2, bottom: 1pt), first),
    block(width: gutter, height: least, fill: white, outset: (bottom: 1pt)),
    block(width: half-width, stroke: (left: gutter + white), outset: (left: gutter / 2, bottom: 1pt), ..second),
  )
})

#let form(part) = framed(part, status: part.status, clearance: 0pt, background: rules, {
  let accent = rgb(part.accent)
  bookmark(part.name, level: 2)
  set text(top-edge: pitch - below-baseline, bottom-edge: -below-baseline, costs: (widow: 0%, orphan: 0%))
  set par(leading: 0pt, spacing: 0pt)
  for (band, least, short) in part.bands.slice(0, -1).zip(part.least, part.short) {
    let room = if band.len() == 1 { body-width } else { half-width }
    let columns = for fields in band { (column(fields, accent, room),) }
    if short { short-band(least * pitch, ..columns) } else { long-band(least * pitch, ..columns) }
  }
  blank(part.bands.last().first().first(), accent, body-width)
})
