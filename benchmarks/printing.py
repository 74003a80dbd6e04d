"""One form against a bare typst page, and a book against one form.

Typst remembers what it has laid out, so each round prints words that it has never seen, on the bare page too.
"""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import typst

from benchmarks.client import Browser, Site

FORMS, BOOKS, BOOK_SIZE, WARM_UP = 12, 5, 100, 4
WORDS = "force medium shield power range round target caster strength matrix of the a to and in is it"
PAGE_OF_WORDS = 600
FIELD_WORDS = {"description": 50, "clean": 10, "critical": 10, "fumble": 20, "quantification": 30}

chance = random.Random(1)


def prose(words: int) -> str:
    return " ".join(chance.choices(WORDS.split(), k=words))


def printing(site: Site) -> Iterator[list[str]]:
    gm = Browser(site, "gm")
    created = gm.api("/campaigns", {"name": "Print", "systems": ["cosmos"]})
    campaign = f"/campaigns/{json.loads(created.body)['id']}"

    def new_spell() -> int:
        fields = {name: prose(words) for name, words in FIELD_WORDS.items()}
        made = gm.api(f"{campaign}/spells", {"name": f"Spell {chance.randrange(10**9)}", **fields})
        return int(json.loads(made.body)["id"])

    pages, forms, books = [], [], []
    with TemporaryDirectory() as folder:
        bare = Path(folder, "bare.typ")
        bare.write_text("#sys.inputs.text")
        compiler = typst.Compiler(bare, root=folder, font_paths=typst.Fonts(False, True, []))
        for _ in range(BOOKS):
            for turn in range(WARM_UP + FORMS):
                inputs, start = {"text": prose(PAGE_OF_WORDS)}, perf_counter()
                compiler.compile(format="pdf", sys_inputs=inputs, pdf_tags=False)
                page, form = perf_counter() - start, gm.api(f"/spells/{new_spell()}/form.pdf").seconds
                if turn >= WARM_UP:
                    pages.append(page)
                    forms.append(form)
            chosen = "&".join(f"spell={new_spell()}" for _ in range(BOOK_SIZE))
            books.append(gm.api(f"{campaign}/spells.pdf?{chosen}").seconds)
    page, form, book = (median(seconds) * 1000 for seconds in (pages, forms, books))
    yield ["Printing", "Median", "Ratio"]
    yield [f"A bare typst page of {PAGE_OF_WORDS} words, with no server", f"{page:.1f} ms", ""]
    yield ["One Cosmos form", f"{form:.1f} ms", f"{form / page:.1f} bare pages"]
    yield [f"A book of {BOOK_SIZE} forms", f"{book:.0f} ms", f"{book / form:.0f} forms"]
