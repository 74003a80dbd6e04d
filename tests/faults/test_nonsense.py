"""Nonsense in each field of each form, and in each query string."""

from itertools import product
from urllib.parse import parse_qs, quote, urlsplit

from rulebook import limits
from tests.faults.crawler import HTMX, TEXTS, Faults, Page
from tests.faults.factories import some

NO_NUMBERS = ("+a", "NaN", "1e309", "-100", "9" * 5_000)
JUNK = ("\x00²", "9" * 19, "-1", "")
EVERY_KIND = (*TEXTS, "number", "hidden", "select", "radio", "checkbox", "button", "search", "file")


def answer_to(form, person, changes, query=""):
    response = form.send(person, changes, query)
    assert response.status_code < 500
    return response.status_code, Page(form.action, response.getvalue().decode(errors="replace"))


def gms(scene):
    return [form for person, form in scene.forms if person is scene.gm]


def test_a_number_field_says_that_nonsense_is_no_number(scene):
    faults = Faults()
    for form, text in some(product([each for each in gms(scene) if each.named("number")], NO_NUMBERS), 30):
        with faults.trying(form, text):
            status, page = answer_to(form, scene.gm, dict.fromkeys(form.named("number"), text))
            assert status == 422
            assert not page.forms or set(form.named("number")) - page.faulted == set()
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
    faults = Faults()
    for (person, form), text in some(product(scene.forms, JUNK), 30):
        junk = dict.fromkeys(form.named(*EVERY_KIND), text)
        for query in ("", "quote=1") if "/do/" in form.action else ("",):
            with faults.trying(form, repr(text), query):
                assert not junk or answer_to(form, person, junk, query)
    assert not faults, str(faults)


def test_junk_in_a_query_string_is_answered(scene):
    """A panel takes its first values from its address."""
    faults = Faults()
    usual = ("page", "q", "before", "after", "copy", "kind", "character", "next", "by", "deal")
    for form, text in some(product(gms(scene), JUNK[:3]), 30):
        page = urlsplit(form.page)
        given = parse_qs(page.query)
        for kept in ({}, given) if given else ({},):
            query = dict.fromkeys((*usual, *given, *form.named(*EVERY_KIND)), text) | kept
            with faults.trying(form.page, quote(text), kept):
                assert scene.gm.browser.get(page.path, query, headers=HTMX).status_code < 500
    assert not faults, str(faults)


def test_the_largest_and_smallest_numbers_that_a_form_allows_are_answered(scene):
    faults = Faults()
    for (person, form), end in some(product(scene.forms, ("max", "min")), 40):
        ends = {name: form.fields[name].attributes.get(end, "9999") for name in form.named("number")}
        with faults.trying(form, end):
            if ends and answer_to(form, person, ends)[0] == 200:
                assert person.browser.get(form.page).status_code < 500
    assert not faults, str(faults)
