"""A page takes at most 12 queries, however many spells and characters it shows."""

from tests.characters.heroes import at, hero
from tests.rolls import HIT


def test_sheets_and_the_screen_stay_within_twelve_queries(table, django_assert_max_num_queries):
    party = [hero(table, table.player, f"Hero {n}") for n in range(8)]
    spells = [table.spell(name) for name in ("Natural Armor", "Lure", "Force Shield 1", "Anime Leap")]
    counter = table.spell("Counter Force")
    for each in party:
        table.gm.post(f"{each}/sorcery/learn", {"spell": spells[0], "pay": "gp"})
        table.gm.post(f"{each}/sorcery/learn", {"spell": spells[1], "pay": "gp"})
        table.player.post(f"{each}/sorcery/cast", {"spell": spells[0]})
        table.player.post(f"{each}/sorcery/cast", {"spell": spells[1], "targets": [at(party[0])]})
        table.gm.post(f"{each}/cosmos/learn", {"spell": spells[2], "method": "known"})
        table.gm.post(f"{each}/cosmos/ready", {"spells": [spells[2]]})
        table.gm.post(f"{each}/cosmos/cast", {"spell": spells[2], "rolls": HIT})
        table.player.post(f"{each}/sorcery/learn", {"spell": spells[3], "pay": "gp"})
        table.player.post(f"{each}/cosmos/learn", {"spell": counter})
        table.player.post(f"{each}/bridge/cast", {"verb": "sense", "noun": "mind"})
    tabs = [f"{party[0]}/tab/{system}" for system in ("sorcery", "cosmos", "bridge")]
    visits = [(person, tab) for person in (table.player, table.gm) for tab in tabs]
    for person, page in [*visits, (table.gm, f"{table.url}/screen"), (table.gm, f"{table.url}/queue")]:
        person.page(page)
        with django_assert_max_num_queries(12):
            person.page(page)
