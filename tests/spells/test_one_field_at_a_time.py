"""Opening a starting spell and saving changes nothing, and changing one field changes only that field."""

import pytest
from django import forms
from django.http import QueryDict

from campaign.models import Member
from spells.kinds import kind_of
from tests.html_parsing import filled_in

pytestmark = pytest.mark.slow


def flat(values, path=()):
    if isinstance(values, dict | list):
        items = values.items() if isinstance(values, dict) else enumerate(values)
        return {place: each for key, value in items for place, each in flat(value, (*path, key)).items()}
    return {path: values}


def other_values(field, shown):
    if isinstance(field, forms.BooleanField):
        return [""] if shown else ["on"]
    if isinstance(field, forms.ChoiceField):
        return [str(value) for value, _ in field.choices if value != "" and str(value) != shown]
    if shown.replace(".", "").isdigit():
        return [str(int(float(shown)) + 1)]
    return ["3d6+1"] if "dice" in (field.label or "").lower() else ["2"]


@pytest.mark.parametrize("system", ["sorcery", "cosmos", "bridge"])
def test_every_field_of_every_starting_spell(group, system):
    kind, member = kind_of(system), Member.objects.get(campaign_id=group.id, user=group.gm.user)
    texts = [*kind.game_spells, *kind.house_spells, *kind.examples]
    tried = 0
    for text in texts:
        stored = text.model_dump(mode="json")
        made = group.gm.post(
            f"{group.url}/spells", {"system": system, **stored, "name": f"{text.name}’s twin"}
        )
        address, stored = f"/spells/{made['id']}", stored | {"name": made["name"]}
        shown = filled_in(group.gm.page(f"{address}/edit").split('id="editor"')[1].partition("</form>")[0])
        group.gm.submit(f"{address}/edit", shown)
        assert group.gm.get(address) == made

        def form_with(changes, shown=shown, stored=stored):
            posted = QueryDict(mutable=True)
            for name, values in (shown | changes).items():
                posted.setlist(name, values)
            return kind.form(posted, body_type=kind.text, member=member, initial=kind.form.typed(stored))

        untouched = form_with({})
        rows = {each.html_name: each.field for row in untouched.part_forms for each in row}
        for name, field in (untouched.fields | rows).items():
            if name == "parts" or name in untouched.unused(untouched.data):
                continue
            stored_as = name.replace("-direction", "-by").replace("-unit", "-amount").removesuffix("_caster")
            for value in other_values(field, shown.get(name, [""])[0]):
                if not (form := form_with({name: [value]})).is_valid():
                    continue
                before, after = flat(stored), flat(form.body.model_dump(mode="json"))
                changed = {path for path in before.keys() & after.keys() if before[path] != after[path]}
                # A new choice may hide fields, which are emptied, or show empty ones, which follow it.
                went_or_came = set(form.unused(form.data)) ^ set(untouched.unused(untouched.data))
                is_empty = {each for each in ("dice",) if name == "effect" and shown[each] == [""]}
                excused = {each.rpartition("_")[2] for each in went_or_came | is_empty}
                own = {path for path in changed if not stored_as.endswith(str(path[-1]))}
                others = {path for path in own if str(path[-1]).rpartition("_")[2] not in excused}
                assert len(changed - own) <= 1, (text.name, name, value, changed)
                assert others <= {("skills", each) for each in stored.get("skills", ())}, (
                    text.name,
                    name,
                    value,
                )
                tried += 1
    assert tried > 8 * len(texts)
