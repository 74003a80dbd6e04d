from tests.spells.cosmos.test_plain_text import TWO_COLUMNS


def editor(group):
    return f"{group.url}/spells/cosmos/new"


def typed_into(group, **changes):
    form = group.player.browser.get(editor(group)).context["form"]
    return {field.name: field.value() for field in form if field.value() not in (None, False)} | changes


def test_a_pasted_form_fills_the_editor_and_saves_nothing(group):
    response = group.player.browser.post(editor(group), {"pasted": TWO_COLUMNS})
    form = response.context["form"]
    shown = [form[name].value() for name in ("name", "range_step", "skills", "row1_kind")]
    assert (response.status_code, shown) == (200, ["Frost Lance", 2.5, "Physics-1, Vacc Suit-2", "lock-days"])
    assert form["dice"].value() is None
    assert "Choose the effect" in response.content.decode()
    assert group.player.get(f"{group.url}/spells?q=frost+lance&system=cosmos")["count"] == 0


def test_text_that_is_no_form_is_explained_and_kept(group):
    html = group.player.submit(editor(group), {"pasted": "my <b>grocery</b> list"}, 422)
    assert "No filled-in form" in html
    assert "my &lt;b&gt;grocery&lt;/b&gt; list</textarea>" in html


def test_the_preview_has_a_picture_and_the_same_words_as_text(group):
    html = group.player.submit(f"{group.url}/spells/cosmos/preview", typed_into(group, range_base=7))
    assert html.count("data:image/svg+xml") == 1
    assert "Spell Name: Unnamed spell" in html
    assert "Spell Range: 7 m + 3 m per FOR" in html


def test_the_preview_names_the_field_that_it_waits_for(group):
    html = group.player.submit(f"{group.url}/spells/cosmos/preview", typed_into(group, level="many"))
    assert "Level: Enter a whole number." in html
    assert "<img" not in html
    group.outsider.submit(f"{group.url}/spells/cosmos/preview", typed_into(group), 404)
