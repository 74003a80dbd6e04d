// A book's contents page, and its pages of short spells.

#import "style.typ": *

#let contents(part) = framed(part, status: "Contents", {
  bookmark(part.name)
  if part.lines.len() == 0 { block(above: 12pt, text(fill: quiet, "No spells yet.")) }
  context {
    let places = if part.pages != () { part.pages.map(page => ("page:" + str(page), page)) } else {
      query(heading.where(level: 2).after(here())).map(spell => (spell.location(), spell.location().page()))
    }
    let rows = part.lines.zip(places).enumerate().map(((row, ((name, note), (place, page)))) => (
      disc(part.flashes.at(row, default: ""), 7pt),
      link(place, typed(name, body-width * 0.34)),
      text(size: 9.5pt, fill: quiet, typed(note, body-width * 0.5)),
      str(page),
    ))
    grid(
      columns: (if part.flashes.any(flash => flash != "") { 13pt } else { 0pt }, 2fr, 3fr, 26pt),
      align: (left, left, left, right),
      inset: (y: 5pt, right: 6pt),
      stroke: (bottom: hairline),
      ..rows.flatten(),
    )
  }
})

// About how much room a spell's text takes, in characters. A line break counts as a whole line of them.
#let length(spell) = {
  let texts = (spell.facts + spell.passages).map(array.last)
  texts.map(words => words.clusters().len() + 75 * words.matches("\n").len()).sum(default: 0)
}
// More than a card or a third of a column can hold, which saves measuring a very long spell.
#let too-many = 3000

// A spell's facts run together, and then its passages. Cards share this.
#let details(spell, room) = {
  let accent = rgb(spell.accent)
  let labelled((label, words)) = {
    if label != "" { caption(label, accent) + text(spacing: 0.4em, sym.space.nobreak) }
    typed(words, room)
  }
  let fact(pair) = if pair.sum().len() <= 36 and "\n" not in pair.last() { box(labelled(pair)) } else {
    labelled(pair)
  }
  if spell.facts.len() > 0 { par(spell.facts.map(fact).join(h(0.6em) + " ")) }
  for passage in spell.passages { par(labelled(passage)) }
}

// The name is the grid's header, so it is repeated wherever the text runs on.
#let entry(spell) = block(above: 15pt, grid(
  columns: half-width,
  grid.header(block(width: 100%, stroke: (bottom: hairline), inset: (bottom: 4pt), {
    grid(
      columns: (1fr, auto),
      column-gutter: 6pt,
      align: bottom,
      display(size: 13pt, typed(spell.name, half-width - 90pt)),
      caption(spell.badge, rgb(spell.accent)),
    )
  })),
  grid.cell(inset: (top: 6pt), {
    place(bookmark(spell.name, level: 2))
    details(spell, half-width)
    par(text(size: 8pt, fill: quiet, spell.status))
  }),
))

#let listing(part) = framed(part, {
  set text(size: 10pt)
  columns(2, gutter: gutter, for spell in part.spells {
    context {
      let whole = entry(spell)
      block(above: 15pt, breakable: length(spell) >= too-many or measure(whole).height > body-height / 3, whole)
    }
  })
})
