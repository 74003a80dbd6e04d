"""The editor and the API read a distance or a duration as a list does."""

import pytest


def create(group, status=201, **fields):
    return group.gm.post(f"{group.url}/spells", {"system": "sorcery", "name": "Dart", **fields}, status)


@pytest.mark.parametrize(
    ("typed", "metres"), [("60 ft", 18.288), ("10 yards", 9.144), ("1,5 km", 1500), (7, 7)]
)
def test_the_api_reads_a_range_with_its_unit(group, typed, metres):
    assert create(group, range_m=typed)["range_m"] == metres


def test_the_api_reads_rounds_as_turns(group):
    assert create(group, duration="turns", turns="two rounds")["turns"] == 2


@pytest.mark.parametrize("typed", ["far", "3 parsecs", "-4 m"])
def test_an_unclear_range_is_refused_with_an_example(group, typed):
    assert "such as 60 ft" in create(group, 422, range_m=typed)["message"]


@pytest.mark.parametrize(("typed", "metres"), [("60 ft", 18.288), ("2.5", 2.5), ("", None)])
def test_the_editor_reads_a_range_with_its_unit(group, typed, metres):
    fields = {"name": "Dart", "gp": 1, "pp": 1, "reach": "self", "duration": "instant", "range_m": typed}
    defaults = group.gm.browser.get(f"{group.url}/spells/sorcery/new").context["form"]
    initial = {
        each.name: each.initial for each in defaults if each.initial is not None and each.initial is not False
    }
    assert group.gm.browser.post(f"{group.url}/spells/sorcery/new", initial | fields).status_code in (
        302,
        303,
    )
    assert group.gm.get(f"/spells/{group.spell('Dart')}")["range_m"] == metres
