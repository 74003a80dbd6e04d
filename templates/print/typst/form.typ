// A spell on a ruled page. The rules are the page's background and every line of text is one `pitch` high,
// so a blank of any length, on any page, sits on them. Labels and the gutter paint them out.

#import "style.typ": *

#let lines = 51
#let pitch = body-height / lines - 0.001pt
#let below-baseline = 2.6pt

#let dice-table(words) = "\n" in words and words.first() in "123456"

#let rules = place(top + left, dx: margin.left, dy: margin.top, curve(
  stroke: hairline,
  ..range(1, lines + 1)
    .map(n => (curve.move((0pt, n * pitch)), curve.line((body-width, n * pitch))))
    .flatten(),
))

#let blank(field, accent, room) = {
  box(fill: white, outset: (top: -1pt, bottom: below-baseline + 1pt, left: 1pt), inset: (right: 5pt), {
    set text(bottom-edge: "baseline")
    caption(field.label, accent)
  })
  if lined-up(field.text) or dice-table(field.text) { linebreak() }
  if field.text == "" { sym.zws } else { prose(field.text, room) }
}

// An empty cell beside a blank holds it open to its least height. Grids are slow, so the last blank of a
// column has none: its band is held open instead.
#let column(fields, accent, room) = {
  for field in fields.slice(0, -1) {
    let words = blank(field, accent, room)
    if field.lines == 1 { words + parbreak() } else { grid(columns: (0pt, room), v(field.lines * pitch), words) }
  }
  blank(fields.last(), accent, room)
}

#let row(band, accent) = {
  let least = v(calc.max(..band.map(fields => fields.map(field => field.lines).sum())) * pitch)
  if band.len() == 1 { return (least, grid.cell(colspan: 3, column(band.first(), accent, body-width))) }
  let (left, right) = band.map(fields => column(fields, accent, half-width))
  (least, left, grid.cell(fill: white, stroke: (bottom: 2pt + white), []), right)
}

#let form(part) = framed(part, status: part.status, clearance: 0pt, background: rules, {
  let accent = rgb(part.accent)
  bookmark(part.name, level: 2)
  set text(top-edge: pitch - below-baseline, bottom-edge: -below-baseline)
  set text(costs: (widow: 0%, orphan: 0%))
  set par(leading: 0pt, spacing: 0pt)
  grid(
    columns: (0pt, half-width, gutter, half-width),
    ..part.bands.slice(0, -1).map(band => row(band, accent)).flatten(),
  )
  blank(part.bands.last().first().first(), accent, body-width)
})
