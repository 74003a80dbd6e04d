// Spell cards of playing-card size, nine to a page. Type shrinks to fit. A spell that is still too long shows
// its beginning, and is printed in full after the cards.

#import "style.typ": *
#import "book.typ": details, length, too-many

#let card = (width: 63mm, height: 88mm)
#let edge = 3.6mm
#let room = card.width - 2 * edge
#let tallest = card.height - 2 * edge - 11pt
#let sizes = (10pt, 9pt, 8pt, 7.5pt, 7pt, 6.2pt)
// More than a card can show.
#let most-lines = 40

#let face(spell, size) = block(width: room, {
  block(width: 100%, stroke: (bottom: 1pt + rgb(spell.accent)), inset: (bottom: 5pt), below: 6pt, {
    block(below: 5pt, text(size: 8.5pt, caption(spell.badge, rgb(spell.accent)) + h(1fr) + disc(spell.flash, 7pt)))
    set par(leading: 3pt)
    headline(spell.name, 16pt, room * 1.2)
  })
  set text(size: size)
  set par(leading: 0.42em, spacing: 0.75em)
  details(spell, room)
})

#let beginning(spell, letters) = {
  let left = letters
  let kept = (facts: (), passages: ())
  for key in kept.keys() {
    for (label, words) in spell.at(key) {
      if left <= 0 { break }
      let lines = words.split("\n")
      let all = lines.slice(0, calc.min(lines.len(), most-lines)).join("\n").clusters()
      let is-whole = all.len() <= left and lines.len() <= most-lines
      kept.at(key).push((label, if is-whole { words } else { all.slice(0, calc.min(all.len(), left)).join() + "…" }))
      left -= all.len()
    }
  }
  spell + kept
}

#let fits(spell, size) = measure(face(spell, size)).height <= tallest

// The card's face, and whether that is the whole spell.
#let fitted(spell) = {
  let size = if length(spell) < too-many { sizes.find(size => fits(spell, size)) }
  if size != none { return (face(spell, size), true) }
  let letters = (..range(900, 99, step: -100), 50, 25, 0).find(n => n == 0 or fits(beginning(spell, n), sizes.at(-2)))
  (face(beginning(spell, letters), sizes.at(-2)), false)
}

#let cards(part) = context {
  let faces = part.spells.map(fitted)
  let cells = part.spells.zip(faces).map(((spell, (face, whole))) => {
    if spell.flash != "" {
      place(top + left, dx: -edge, dy: -edge, rect(width: card.width, height: edge * 0.6, fill: rgb(spell.flash)))
    }
    face
    place(bottom, text(size: 6.5pt, fill: quiet, {
      if whole { spell.game } else { "In full after the cards" }
      h(1fr)
      spell.status
    }))
  })
  for nine in cells.chunks(9) {
    page(margin: 0pt, align(center + horizon, grid(
      columns: (card.width,) * 3,
      rows: card.height,
      inset: edge,
      align: left + top,
      stroke: hairline,
      ..nine.map(cell => block(width: 100%, height: 100%, cell)),
      ..(grid.cell(stroke: none, []),) * (9 - nine.len()),
    )))
  }
  for (number, (spell, (_, whole))) in part.spells.zip(faces).enumerate() {
    let id = part.id + "." + str(number)
    if not whole { framed((..spell, id: id), status: spell.status, details(spell, body-width)) }
  }
}
