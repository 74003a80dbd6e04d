// A spell on a ruled page. The rules are the page's background and every line of text is one `pitch` high,
// so a blank of any length, on any page, sits on them. Labels and the gutter paint them out.

#import "style.typ": *

#let lines = 51
#let pitch = body-height / lines - 0.001pt
#let below-baseline = 2.6pt

#let table-row = regex("\\d.*\\n")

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
  if field.text.contains(lined-up) or field.text.starts-with(table-row) { linebreak() }
  if field.text == "" { sym.zws } else { prose(field.text, room) }
}

// An empty cell beside each blank holds it open to its least height.
#let column(fields, accent, room) = grid(
  columns: (0pt, room),
  ..fields.map(field => (v(field.lines * pitch), blank(field, accent, room))).flatten(),
)

#let form(part) = framed(part, status: part.status, background: rules, {
  let accent = rgb(part.accent)
  bookmark(part.name, level: 2)
  set text(top-edge: pitch - below-baseline, bottom-edge: -below-baseline)
  set text(costs: (widow: 0%, orphan: 0%))
  set par(leading: 0pt, spacing: 0pt)
  for band in part.bands.slice(0, -1) {
    if band.len() == 1 { column(band.first(), accent, body-width) } else {
      let (left, right) = band.map(fields => column(fields, accent, half-width))
      let gap = grid.cell(fill: white, stroke: (bottom: 2pt + white), [])
      grid(columns: (half-width, gutter, half-width), left, gap, right)
    }
  }
  block(blank(part.bands.last().first().first(), accent, body-width))
})
