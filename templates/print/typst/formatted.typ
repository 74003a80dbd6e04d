// A note or a recap: the paragraphs of campaign/markdown.py.

#import "style.typ": *

#let styled(run, accent, room) = {
  let words = typed(run.text, room)
  if run.code { words = text(font: ("DejaVu Sans Mono", ..serif), size: 0.8em, words) }
  if run.emphasis { words = emph(words) }
  if run.strong { words = strong(words) }
  if run.link == "" { words } else { link(run.link, underline(text(fill: accent, words))) }
}

#let formatted(part, accent, room) = for paragraph in part.paragraphs {
  set text(dir: if paragraph.rtl { rtl } else { ltr })
  let side = if paragraph.rtl { "right" } else { "left" }
  let indent = calc.min(paragraph.depth, 5) * 15pt
  let words = paragraph.runs.map(run => styled(run, accent, room - indent - 10pt)).join()
  let is-heading = paragraph.style in ("heading", "subheading")
  if paragraph.style == "rule" { words = line(length: 100%, stroke: hairline) }
  if paragraph.style == "heading" { words = display(size: 1.15em, fill: accent, words) }
  if paragraph.style == "subheading" { words = strong(words) }
  if paragraph.depth > 0 {
    words = grid(columns: (indent, 1fr), align(end, box(paragraph.marker + h(4pt))), words)
  }
  block(
    width: 100%,
    above: if is-heading { 1.4em } else if paragraph.marker != "" { 0.65em } else { 0.95em },
    sticky: is-heading,
    stroke: if paragraph.quoted { ((side): 1.5pt + hairline.paint) },
    inset: ((side): if paragraph.quoted { 8pt } else { 0pt }),
    words,
  )
}
