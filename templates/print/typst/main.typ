// Draws a Document of spells/printing/layout.py. Its strings are only ever shown, never evaluated.

#import "style.typ": *
#import "form.typ": form
#import "book.typ": contents, listing
#import "cards.typ": cards
#import "sheet.typ": sheet

#let data = json(bytes(sys.inputs.document))

#set document(title: data.title)
#set page(width: paper.width, height: paper.height, margin: margin)
#set text(font: serif, size: 10.5pt, fill: ink, hyphenate: false, overhang: false)
#set par(leading: 0.5em, spacing: 0.7em, linebreaks: "simple")
#set block(spacing: 0pt)
#show heading: none

#for part in data.parts {
  (form: form, contents: contents, listing: listing, cards: cards, sheet: sheet).at(part.kind)(part)
}
