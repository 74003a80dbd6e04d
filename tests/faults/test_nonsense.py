"""Nonsense in each field of each form, and in each query string."""

from itertools import product
from urllib.parse import parse_qs, quote, urlsplit

import pytest

from rulebook import limits
from tests.faults.crawler import HTMX, TEXTS, Faults, Page
from tests.faults.factories import some
from tests.html_parsing import words_of

pytestmark = pytest.mark.slow

NO_NUMBERS = ("+a", "NaN", "1e309", "-100", "9" * 5_000)
NOT_A_NUMBER = "\x00²"
JUNK = (NOT_A_NUMBER, "9" * 19, "-1", "")
EVERY_KIND = (*TEXTS, "number", "hidden", "select", "radio", "checkbox", "button", "search", "file")
TAKEN = (200, 204, 302)
# Junk in place of an id finds nothing.
REFUSED = (404, 409, 422)


def answer_to(form, person, changes, query=""):
    """Returns the status and the page, having checked that the form was taken or refused in words."""
    response = form.send(person, changes, query)
    page = Page(form.action, response.getvalue().decode(errors="replace"))
    assert response.status_code in TAKEN + REFUSED
    if response.status_code in REFUSED:
        assert words_of(page.html), "The refusal says nothing."
    return response.status_code, page


def gms(scene):
    return [form for person, form in scene.forms if person is scene.gm]


def test_a_number_field_says_that_nonsense_is_no_number(scene):
    faults = Faults()
    for form, text in some(product([each for each in gms(scene) if each.named("number")], NO_NUMBERS), 30):
        with faults.trying(form, text):
            # A guided step's first button is Roll, which replaces whatever was typed.
            onwards = {"go": "next"} if "/guide/" in form.action else {}
            status, page = answer_to(form, scene.gm, dict.fromkeys(form.named("number"), text) | onwards)
            assert status == 422
            if form.action.endswith("/answer"):
                # The question stays on the page, and the refusal comes as a message over it.
                assert "snackbar failed" in page.html
            else:
                assert page.forms, "The form did not come back."
                assert set(form.named("number")) - form.hidden() - page.faulted == set()
    assert not faults, str(faults)


def test_one_character_too_many_is_refused(scene):
    faults = Faults()
    fields = [(form, name) for form in gms(scene) if form.method == "post" for name in form.named(*TEXTS)]
    for form, name in some(fields, 30):
        with faults.trying(form, name):
            assert answer_to(form, scene.gm, {name: "x" * (limits.TEXT + 1)})[0] == 422
    assert not faults, str(faults)


def test_junk_in_any_one_field_is_answered(scene):
    faults = Faults()
    fields = {}
    for person, form in scene.forms:
        for name in set(form.named(*EVERY_KIND)) - set(form.named("number")):
            if ".pdf" not in form.action:
                fields.setdefault((form.action.partition("?")[0], name), (person, form, name))
    for (person, form, name), text in some(product(map(fields.get, sorted(fields)), JUNK[:2]), 50):
        with faults.trying(form, name, repr(text)):
            answer_to(form, person, {name: text})
    assert not faults, str(faults)


def test_junk_in_all_fields_at_once_is_answered_and_so_is_its_quote(scene):
    faults, statuses = Faults(), set()
    forms = [(person, form) for person, form in scene.forms if form.named(*EVERY_KIND)]
    for (person, form), text in some(product(forms, JUNK), 30):
        junk = dict.fromkeys(form.named(*EVERY_KIND), text)
        for query in ("", "quote=1") if "/do/" in form.action else ("",):
            with faults.trying(form, repr(text), query):
                status, _ = answer_to(form, person, junk, query)
                statuses.add(status)
                if form.method == "post" and form.named("number") and text == NOT_A_NUMBER and not query:
                    assert status in REFUSED
    assert not faults, str(faults)
    assert {200, 422} <= statuses


def test_junk_in_a_query_string_is_answered(scene):
    """A panel takes its first values from its address."""
    faults, statuses = Faults(), set()
    usual = ("page", "q", "before", "after", "copy", "kind", "character", "next", "by", "deal")
    for form, text in some(product(gms(scene), JUNK[:3]), 30):
        page = urlsplit(form.page)
        given = parse_qs(page.query)
        for kept in ({}, given) if given else ({},):
            query = dict.fromkeys((*usual, *given, *form.named(*EVERY_KIND)), text) | kept
            with faults.trying(form.page, quote(text), kept):
                status = scene.gm.browser.get(page.path, query, headers=HTMX).status_code
                assert status in TAKEN + REFUSED
                statuses.add(status)
    assert not faults, str(faults)
    assert 200 in statuses


def test_the_largest_and_smallest_numbers_that_a_form_allows_are_answered(scene):
    faults, taken = Faults(), []
    forms = [(person, form) for person, form in scene.forms if form.named("number")]
    for (person, form), end in some(product(forms, ("max", "min")), 25):
        ends = {name: form.fields[name].attributes.get(end, "9999") for name in form.named("number")}
        with faults.trying(form, end):
            status, _ = answer_to(form, person, ends)
            if status == 200:
                # The least that can be left of an effect ends it.
                ended = "/adjust-effect" in form.action and end == "min"
                assert person.browser.get(form.page, follow=True).status_code == (404 if ended else 200)
                taken.append(form)
    assert not faults, str(faults)
    assert taken
