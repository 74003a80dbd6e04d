// A character on pages the size of a phone's screen. Nobody writes on these, so blanks are left out.

#import "style.typ": *
#import "sheet.typ": chart, scores, titled
#import "formatted.typ": formatted

#let screen = (width: 90mm, height: 170mm)
#let edge = 6mm
#let room = screen.width - 2 * edge
#let scores-across = 4
// A table with more columns than this becomes a paragraph for each row.
#let most-columns = 3

#let labelled(label, words, accent) = {
  if label != "" { caption(label, accent) + text(spacing: 0.4em, sym.space) }
  typed(words, room)
}

#let filled(pairs, accent) = pairs.filter(pair => pair.last() != "").map(pair => labelled(..pair, accent))

#let lines(pairs, accent) = for line in filled(pairs, accent) { block(above: 0.7em, line) }

#let without-blanks(part) = {
  let used = range(part.header.len()).filter(column => part.rows.any(row => row.at(column) != ""))
  let kept(row) = used.map(column => row.at(column))
  (..part, least: 0, header: kept(part.header), shares: kept(part.shares), rows: part.rows.map(kept))
}

#let rows(part, accent) = if part.header.len() <= most-columns {
  chart(without-blanks(part), accent, room)
} else {
  titled(part.title, accent, for row in part.rows {
    block(width: 100%, inset: (y: 5pt), stroke: (bottom: hairline), {
      strong(typed(row.first(), room))
      linebreak()
      text(size: 0.9em, filled(part.header.zip(row).slice(1), quiet).map(box).join([ · ]))
    })
  })
}

#let blocks(parts, accent) = for part in parts {
  if part.kind == "beside" {
    blocks(part.left + part.right, accent)
  } else if part.kind == "scores" {
    let across = calc.ceil(part.scores.len() / calc.ceil(part.scores.len() / scores-across))
    for row in part.scores.chunks(across) { scores((title: "", scores: row), accent, room) }
    v(4pt)
  } else if part.kind == "fields" {
    lines(part.fields, accent)
  } else if part.kind == "grid" and part.rows.len() > 0 {
    rows(part, accent)
  } else if part.kind == "passage" and part.text != "" {
    titled(part.title, accent, block(inset: (top: 3pt), prose(part.text, room)))
  } else if part.kind == "track" {
    lines(((part.title, str(part.crossed) + " of " + str(part.boxes)),), accent)
  } else if part.kind == "formatted" {
    formatted(part, accent, room)
  }
}

#let pages(part, body) = {
  let accent = rgb(part.accent)
  let portrait = part.at("portrait", default: none)
  let indent = if portrait == none { 0pt } else { 44pt }
  let foot = text(size: 8pt, fill: quiet, [Spellwright#h(1fr)#context (pages-before + here().page())])
  page(..screen, margin: (x: edge, top: edge + 2mm, bottom: 11mm), footer: foot, {
    set text(size: 11pt)
    show regex("[♥♦]"): set text(fill: rgb("#b81f2d"))
    bookmark(if part.game == "" { part.name } else { part.name + " · " + part.game })
    block(width: 100%, below: 8pt, stroke: (bottom: 1.2pt + accent), inset: (bottom: 7pt, left: indent), {
      if portrait != none { place(bottom + left, dx: -indent, dy: 2pt, face(portrait, indent - 8pt)) }
      block(below: 7pt, text(size: 9.5pt, caption(typed(part.game, room - indent), accent)))
      display(size: 19pt, typed(part.name, room - indent))
    })
    body
  })
}

#let pocketsheet(part) = pages(part, {
  block(text(size: 9pt, fill: quiet, typed(part.status, room)))
  blocks(part.blocks, rgb(part.accent))
})

#let pocketlisting(part) = pages(part, for spell in part.spells {
  let accent = rgb(spell.accent)
  block(width: 100%, above: 18pt, sticky: true, stroke: (bottom: hairline), inset: (bottom: 5pt), {
    place(bookmark(spell.name, level: 2))
    block(below: 6pt, display(size: 14pt, typed(spell.name, room)))
    text(size: 9.5pt, caption(spell.badge, accent))
  })
  lines(spell.facts + spell.passages, accent)
})
