// Draws a Document of spells/printing/layout.py. Its strings are only ever shown, never evaluated.

#import "style.typ": *

#let data = json(bytes(sys.inputs.document))

#set document(title: data.title)
#set page(width: paper.width, height: paper.height, margin: margin)
#set text(font: serif, size: 10.5pt, fill: ink, hyphenate: false, overhang: false)
#set par(leading: 0.5em, spacing: 0.7em, linebreaks: "simple")
#set block(spacing: 0pt)
#show heading: none

// Every compilation evaluates what it imports, so only the files that are needed are.
#let files = (form: "form.typ", contents: "book.typ", listing: "book.typ", cards: "cards.typ", sheet: "sheet.typ")
#let files = files + (pocketsheet: "pocket.typ", pocketlisting: "pocket.typ")
#for (number, part) in data.parts.enumerate() {
  import files.at(part.kind) as drawings
  dictionary(drawings).at(part.kind)((..part, id: str(number)))
}
