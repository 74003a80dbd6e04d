"""What is typed is kept, shown as it was typed, and acted on once."""

import re
from html import escape
from itertools import count
from urllib.parse import urlsplit

import pytest
from django.apps import apps

from tests.faults.crawler import TEXTS, Faults, Page, open_page, sort_of, surf
from tests.faults.factories import THOROUGH, some

pytestmark = pytest.mark.slow

EDITOR = re.compile(r"/(edit(/\w+)?|numbers|options|vocabulary|(temples|deities)/\w+|adjust.*)$")
# Closes an attribute, a text area and a title, opens a tag, and speaks to a template.
MARKUP = """"' zap="</textarea></title><zap>{{ 7|add:7 }}{% zap %}%s{0}"""
# These have a notation of their own, in which a marker means nothing.
NOTATION = re.compile(r"pasted|force|overrule")
# These count only beside another field: a target without a sheet, a row's result or name, a new skill.
DEPENDENT = re.compile(r"target_name|row\d_.*|(name|value)\d|period|new_skill")
# These change which fields there are, or are no part of what is edited.
UNSHOWN = ("systems", "roll", "pasted", "overrule", "secret")
# These save nothing, do nothing the second time, count each try, or answer with a secret that no receipt may keep.
KEYLESS = re.compile(
    r"/account(/tokens)?|.*/reset-link|.*/(lists/\w+|packs)/import|/spells/\d+/try|.*/pack|.*/copy\?from=\d+"
)


def posts(scene):
    return [form for person, form in scene.forms if person is scene.gm and form.method == "post"]


def editors(scene):
    return [form for form in posts(scene) if EDITOR.search(urlsplit(form.action).path)]


def reopened(scene, form):
    page = open_page(scene.gm, form.page)
    same = (
        each
        for each in page.forms
        if each.action == form.action and each.named(*TEXTS)[:1] == form.named(*TEXTS)[:1]
    )
    return next(same, None)


def other_value(field):
    """Something else that the field offers, or a marker."""
    if field.kind == "number":
        now = int(float(field.values[0] or 0))
        return [str(now + 1 if now < float(field.attributes.get("max", "inf")) else now - 1)]
    if field.kind == "checkbox":
        return field.values[:-1] if field.values else field.choices[:1]
    if field.choices:
        return [each for each in field.choices if each not in field.values][-1:]
    return [f"Marker {field.name} ♠-1"]


def test_each_field_of_an_editor_is_saved_or_refused(scene):
    faults, saved = Faults(), []
    kinds = (*TEXTS, "number", "select", "radio", "checkbox")
    fields = [
        (form, name)
        for form in editors(scene)
        for name in form.named(*kinds)
        if name not in UNSHOWN and not DEPENDENT.fullmatch(name) and "roll" not in form.fields
        if name not in form.hidden()
    ]
    for form, name in some(fields, 30):
        typed = other_value(form.fields[name])
        with faults.trying(form, name, typed):
            if (status := form.send(scene.gm, {name: typed}).status_code) != 422:
                assert status == 200
                shown = reopened(scene, form).fields[name].values
                assert shown == typed
                saved.append(name)
    assert not faults, str(faults)
    assert len(saved) > 15


def shown_in(form):
    kinds = (*TEXTS, "number", "select", "radio", "checkbox")
    return {name: form.fields[name].values for name in form.named(*kinds) if name not in UNSHOWN}


def test_saving_an_editor_changes_only_the_field_that_was_changed(scene):
    """Spells have a test of their own, with every starting spell."""
    faults, tried = Faults(), 0
    found = [form for form in posts(scene) if "base" in form.fields and "roll" not in form.fields]
    for first in {
        sort_of(form.action): form for form in found if not re.search("/spells/|/new", form.action)
    }.values():
        for name in [None, *shown_in(first)]:
            form = reopened(scene, first)
            changes = {name: other_value(form.fields[name])} if name else {}
            with faults.trying(form, name):
                before = shown_in(form)
                form.send(scene.gm, changes)
                after = shown_in(reopened(scene, first))
                changed = {each for each in before.keys() & after.keys() if before[each] != after[each]}
                # What is typed in a spare row moves up to the first empty one.
                moved_up = {
                    each for each in changed if before[each] == [""] and after[each] == changes.get(name)
                }
                assert changed - moved_up <= {name}
                tried += 1
    assert not faults, str(faults)
    assert tried > 50


def mark(scene, form, numbers):
    """Sends the form with a marker in each text field that takes one. Returns those that were accepted."""
    form = reopened(scene, form) or form
    names = [name for name in form.named(*TEXTS) if not NOTATION.fullmatch(name)]
    markers = {name: f"Zq{next(numbers)}q{MARKUP}" for name in names}
    while markers:
        response = form.send(scene.gm, markers)
        page = Page(form.action, response.content.decode())
        assert "zap" not in page.tags | page.attributes, form
        if response.status_code == 200:
            return markers
        if not page.faulted & markers.keys():
            break
        markers = {name: text for name, text in markers.items() if name not in page.faulted}
    return {}


def exported(scene):
    return scene.gm.call("get", f"{scene.url}/export").getvalue().decode()


def ours(scene):
    elsewhere = ("/account", "/campaigns/new")
    return [form for form in posts(scene) if form.named(*TEXTS) and not form.action.startswith(elsewhere)]


def test_a_marker_in_any_text_field_reaches_the_campaign_file(scene):
    faults, numbers, kept = Faults(), count(), []
    # A pack's name goes into the pack alone.
    for form in (each for each in ours(scene) if not each.action.endswith("/pack")):
        with faults.trying(form):
            markers, file = mark(scene, form, numbers), exported(scene)
            lost = [name for name, text in markers.items() if text.partition('"')[0] not in file]
            assert [name for name in lost if not DEPENDENT.fullmatch(name)] == []
            kept += markers
    assert not faults, str(faults)
    assert len(kept) > 5


def test_markup_in_every_text_field_stays_text_on_every_page(scene):
    numbers, showing = count(), set()
    for form in ours(scene) if THOROUGH else editors(scene):
        mark(scene, form, numbers)
    scene.player.user.name = MARKUP[:30]
    scene.player.user.save()
    for person in (scene.gm, scene.player) if THOROUGH else (scene.gm,):
        for page in surf(person, *scene.starts(), alike=2 if THOROUGH else 1, most=1_000 if THOROUGH else 40):
            assert "zap" not in page.tags | page.attributes, page.address
            if escape(MARKUP) in page.html:
                showing.add(sort_of(page.address))
    assert len(showing) > 20
    for paper in ("party.pdf?spellbooks=true", "spells.pdf?system=cosmos") if THOROUGH else ("party.pdf",):
        assert scene.gm.call("get", f"{scene.url}/{paper}").getvalue().startswith(b"%PDF")


def test_words_in_a_fumble_row_without_a_result_get_a_message(scene):
    form = next(each for each in editors(scene) if "row5_text" in each.fields)
    response = form.send(scene.gm, {"row5_text": "The sky falls"})
    assert response.status_code == 422
    assert "The sky falls" in response.content.decode()
    assert "clear its words" in response.content.decode()


def guarded(scene):
    return [
        form for form in posts(scene) if not KEYLESS.fullmatch(form.action) and "pasted" not in form.fields
    ]


def rows():
    return {model.__name__: model.objects.count() for model in apps.get_models()}


def test_every_form_that_changes_something_carries_its_key(scene):
    assert [str(form) for form in guarded(scene) if "once" not in form.fields] == []


def test_every_long_text_is_kept_as_a_draft_and_one_that_is_stored_has_a_base(scene):
    """`drafts.js` looks after the forms that htmx sends. Only an `Editor` gives a base."""
    forms = [form for form in posts(scene) if form.named("textarea")]
    assert len(forms) > 20
    assert [str(form) for form in forms if not form.by_htmx] == []
    filled = [form for form in forms if any(form.fields[name].values[0] for name in form.named("textarea"))]
    assert [str(form) for form in filled if "base" not in form.fields] == []


def test_a_form_sent_twice_acts_once(scene):
    faults = Faults()
    for form in some(guarded(scene), 15):
        with faults.trying(form):
            first, after = form.send(scene.gm).status_code, rows()
            assert (form.send(scene.gm).status_code, rows()) == (first, after)
    assert not faults, str(faults)
