"""A page takes at most 12 queries, however many spells and characters it shows."""

from tests.characters.factories import at, hero
from tests.rolls import HIT


def test_sheets_and_the_screen_stay_within_twelve_queries(group, django_assert_max_num_queries):
    party = [hero(group, group.player, f"Hero {n}") for n in range(8)]
    spells = [group.spell(name) for name in ("Natural Armor", "Lure", "Force Shield 1", "Anime Leap")]
    counter = group.spell("Counter Force")
    for each in party:
        group.gm.post(f"{each}/sorcery/learn", {"spell": spells[0], "pay": "gp"})
        group.gm.post(f"{each}/sorcery/learn", {"spell": spells[1], "pay": "gp"})
        group.player.post(f"{each}/sorcery/cast", {"spell": spells[0]})
        group.player.post(f"{each}/sorcery/cast", {"spell": spells[1], "targets": [at(party[0])]})
        group.gm.post(f"{each}/cosmos/learn", {"spell": spells[2], "method": "known"})
        group.gm.post(f"{each}/cosmos/ready", {"spells": [spells[2]]})
        group.gm.post(f"{each}/cosmos/cast", {"spell": spells[2], "rolls": HIT})
        group.player.post(f"{each}/sorcery/learn", {"spell": spells[3], "pay": "gp"})
        group.player.post(f"{each}/cosmos/learn", {"spell": counter})
        group.player.post(f"{each}/bridge/cast", {"verb": "sense", "noun": "mind"})
    tabs = [f"{party[0]}/tab/{system}" for system in ("sorcery", "cosmos", "bridge")]
    visits = [(person, tab) for person in (group.player, group.gm) for tab in tabs]
    for person, page in [*visits, (group.gm, f"{group.url}/screen"), (group.gm, f"{group.url}/queue")]:
        person.page(page)
        with django_assert_max_num_queries(12):
            person.page(page)
