// What every printout shares: paper, type, the page's frame, and safe ways to show what people typed.

#let paper = (a4: (width: 210mm, height: 297mm), letter: (width: 8.5in, height: 11in)).at(sys.inputs.paper)
// The left margin leaves room for a binder's holes.
#let margin = (left: 20mm, right: 14mm, top: 29mm, bottom: 16mm)
#let body-width = paper.width - margin.left - margin.right
#let body-height = paper.height - margin.top - margin.bottom
#let gutter = 18pt
#let half-width = (body-width - gutter) / 2

#let serif = ("Libertinus Serif", "DejaVu Sans Mono", "New Computer Modern", "New Computer Modern Math")
// The heading face’s 1 looks like an I, so digits come from the next, in bold to match.
#let display = text.with(font: ((name: "DM Serif Display", covers: regex("[^0-9]")), ..serif), weight: "bold")
#let ink = rgb("#1d1829")
#let quiet = rgb("#5e566b")
#let hairline = 0.4pt + rgb("#b9b3c0")

#let lined-up(words) = "   " in words or "\t" in words

#let pages-before = int(sys.inputs.before)
#let longest-word = int(sys.inputs.longest)
#let breaks-anywhere = "\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Hangul}"
// A gap between letters leaves a word whole when it is copied, but costs the square of their number.
// A text of more bytes than this gets zero-width spaces.
#let long-text = 1500

// Typst lets a word run off the page. One that is wider than `room` may break between any two letters.
#let typed(words, room) = {
  let words = words.replace("\t", "    ")
  let always-fits = calc.max(3, int(room / 13pt))
  if longest-word <= always-fits or words.split(" ").all(word => word.len() <= always-fits) { return words }
  let long-word = regex("[^ \n" + breaks-anywhere + "]{" + str(always-fits + 1) + ",}")
  if words.len() > long-text {
    return context words.replace(long-word, ((text: word, ..)) => {
      let fits = word.len() < long-text and measure(word).width <= room
      if fits { word } else { word.clusters().chunks(int(always-fits / 3)).map(array.join).join(sym.zws) }
    })
  }
  show long-word: word => context {
    if measure(word).width <= room { word } else { word.text.clusters().join(h(0.01pt)) }
  }
  words
}

// Columns that someone lined up with spaces stay lined up.
#let prose(words, room) = if lined-up(words) {
  text(font: ("DejaVu Sans Mono", ..serif), size: 0.8em, typed(words, room))
} else { typed(words, room) }

#let small-caps = (features: ("smcp",), tracking: 0.25pt)
#let caption(words, accent) = text(..small-caps, fill: accent, words)

// A name at `size`, or smaller when it would fill more than a line of `room`.
#let headline(name, size, room) = {
  let fitted = calc.max(size * 0.42, calc.min(size, room / (0.6 * calc.max(1, name.clusters().len()))))
  display(size: fitted, typed(name, room))
}

// A disc of a spell's colour. Its outline shows a white one, and any on a page printed in grey.
#let disc(flash, side) = if flash != "" {
  box(circle(radius: side / 2, fill: rgb(flash), stroke: 0.5pt + ink))
}

// The PDF's bookmark for a name, which the contents page also finds.
#let bookmark(name, level: 1) = heading(level: level, name)

// Typst can't decode base 64, but an SVG's image can.
#let picture(portrait, side) = {
  let jpeg = json(bytes(sys.inputs.portraits)).at(portrait.name)
  let svg = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>",
    "<image width='100' height='100' href='data:image/jpeg;base64," + jpeg + "'/></svg>",
  )
  box(radius: 50%, clip: true, image(bytes(svg.join()), format: "svg", width: side))
}

#let initial(portrait, side) = box(
  width: side,
  height: side,
  radius: 50%,
  fill: color.hsl(portrait.hue * 1deg, 42%, 33%).rgb(),
  align(center + horizon, display(size: side * 0.55, fill: white, portrait.letter)),
)

#let face(portrait, side) = (picture: picture, initial: initial).at(portrait.kind)(portrait, side)

// Pages under a name. `start` marks the first, so that the others can say that they continue it.
// `part.id` must be the only one in the document.
#let framed(part, body, status: "", portrait: none, clearance: 6pt, ..options) = {
  let accent = rgb(part.accent)
  let start = label(part.id)
  let indent = if portrait == none { 0pt } else { 59pt }
  let head = block(width: 100%, stroke: (bottom: 1.2pt + accent), inset: (bottom: 7pt, left: indent), {
    if portrait != none { place(bottom + left, dx: -indent, dy: 2pt, face(portrait, indent - 9pt)) }
    place(bottom + right, disc(part.flash, 17pt))
    block(below: 7pt, text(size: 9.5pt, {
      caption(typed(part.game, body-width), accent)
      h(1fr)
      text(fill: quiet, typed(status, body-width))
    }))
    set par(leading: 3pt)
    headline(part.name, 23pt, body-width - indent - 75pt)
    // Not asking on page 1 spares a document of one page its second layout.
    context if here().page() > 1 and here().page() > locate(start).page() {
      text(size: 10pt, fill: quiet, "  continued")
    }
  })
  let foot = text(size: 8.5pt, fill: quiet, [Spellwright#h(1fr)#context (pages-before + here().page())])
  let margin = margin + (top: margin.top + clearance)
  let body = [#metadata(none)#start] + body
  page(margin: margin, header: head, header-ascent: 5pt + clearance, footer: foot, ..options, body)
}
