"""Times printing against its two targets: `python -m benchmarks.printing`.

Requests go through the whole app in this process, without the network. Typst remembers what it has laid
out, so each round prints words that it has never seen, on the bare page too.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import django
import typst

FORMS, BOOKS, BOOK_SIZE, WARM_UP = 8, 5, 100, 3
FORM_TARGET, BOOK_TARGET = 3, 50
WORDS = "force medium shield power range round target caster strength matrix of the a to and in is it"
PAGE_OF_WORDS = 600

chance = random.Random(1)
# Processor time is steadier on a busy machine, but counts each of typst's threads.
clock = time.process_time if "--cpu" in sys.argv else time.perf_counter


def prose(words: int) -> str:
    return " ".join(chance.choices(WORDS.split(), k=words))


def milliseconds(work: Callable[[], object]) -> float:
    start = clock()
    work()
    return (clock() - start) * 1000


def measure() -> bool:
    from django.core.management import call_command
    from django.test import Client

    from campaign.models import Token, User
    from spells.printing import fonts

    call_command("migrate", verbosity=0)
    token = Token.issue(User.objects.create(name="gm"))
    client = Client(headers={"Authorization": f"Bearer {token}", "Host": "localhost"})

    def post(path: str, body: dict[str, Any]) -> int:
        return int(client.post(f"/api/v1{path}", body, content_type="application/json").json()["id"])

    def download(path: str) -> None:
        if not client.get(f"/api/v1{path}").content.startswith(b"%PDF"):
            raise SystemExit(f"{path} gave no PDF.")

    campaign = f"/campaigns/{post('/campaigns', {'name': 'Benchmark', 'systems': ['cosmos']})}"

    def new_spell() -> int:
        sizes = {"description": 50, "clean": 10, "critical": 10, "fumble": 20, "quantification": 30}
        fields = {key: prose(size) for key, size in sizes.items()}
        return post(
            f"{campaign}/spells", {"system": "cosmos", "name": f"Spell {chance.randrange(10**9)}", **fields}
        )

    bare = Path(os.environ["SPELLWRIGHT_DATA"], "bare.typ")
    bare.write_text("#sys.inputs.text")
    compiler = typst.Compiler(bare, root=bare.parent, font_paths=fonts.library(False))
    pages, forms, books = [], [], []
    for _ in range(BOOKS):
        for turn in range(WARM_UP + FORMS):
            inputs = {"text": prose(PAGE_OF_WORDS)}
            page = milliseconds(partial(compiler.compile, format="pdf", sys_inputs=inputs, pdf_tags=False))
            form = milliseconds(partial(download, f"/spells/{new_spell()}/form.pdf"))
            if turn >= WARM_UP:
                pages.append(page)
                forms.append(form)
        chosen = "&".join(f"spell={new_spell()}" for _ in range(BOOK_SIZE))
        books.append(milliseconds(partial(download, f"{campaign}/spells.pdf?{chosen}")))

    page, form, book = map(statistics.median, (pages, forms, books))
    print(f"A bare page of {PAGE_OF_WORDS} words: {page:.1f} ms")
    print(f"One form: {form:.1f} ms, {form / page:.1f} bare pages (at most {FORM_TARGET})")
    print(f"A book of {BOOK_SIZE} spells: {book:.0f} ms, {book / form:.1f} forms (at most {BOOK_TARGET})")
    return form <= FORM_TARGET * page and book <= BOOK_TARGET * form


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(
            SPELLWRIGHT_DATA=folder, DJANGO_SETTINGS_MODULE="spellwright.settings", DATABASE_URL=""
        )
        django.setup()
        raise SystemExit(0 if measure() else "A target was missed.")
