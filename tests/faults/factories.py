"""A campaign in mid-play, in which nearly every button is on show."""

import os
import random
from functools import cached_property

from tests.characters.factories import hero
from tests.factories import Group, id_of
from tests.faults.crawler import forms_on, surf
from tests.gamenight.downtime.factories import step
from tests.rolls import HIT
from tests.transfer.factories import play

THOROUGH = bool(os.environ.get("THOROUGH"))


def some(cases, count):
    """The same few each time, or all of them in a thorough run."""
    cases = list(cases)
    assert cases, "There is nothing to try."
    return cases if THOROUGH or len(cases) <= count else random.Random(8).sample(cases, count)


class Scene(Group):
    """`kit` is the player's, has a sheet in each game, and waits for nothing."""

    def __init__(self):
        super().__init__()
        self.gm.user.is_host = True
        self.gm.user.save()
        self.mika, self.vex, self.ash, self.shade = play(self)
        self.kit = kit = hero(self, self.player, "Kit", numbers={"Gold": 3})
        gm, ward, armor = self.gm, self.spell("Force Shield 1"), self.spell("Natural Armor")
        gm.patch(kit, {"sorcery": {"gp_total": 90}, "cosmos": {"magic": 3, "for_max": 12}})
        gm.post(f"{kit}/sorcery/learn", {"spell": armor})
        gm.post(f"{kit}/sorcery/buy-gimmick", {"name": "Wings", "gp": 2, "pp": 1})
        gm.post(f"{kit}/sorcery/cast", {"spell": armor})
        gm.post(f"{self.url}/grant-downtime", {"days": 400})
        gm.post(f"{kit}/cosmos/learn", {"spell": ward, "method": "known"})
        gm.post(f"{kit}/cosmos/ready", {"spells": [ward, self.spell("Damage 1")]})
        gm.post(f"{kit}/cosmos/cast", {"spell": ward, "rolls": HIT})
        gm.post(f"{kit}/cosmos/learn", {"spell": self.spell("Counter Force")})
        gm.post(f"{kit}/bridge/damage", {"amount": 2})
        self.layman = self.character(self.player, "Bare", cosmos={"magic": None})
        phrase = {"system": "bridge", "name": "Peek", "verb": "sense", "noun": "magic", "needed": 1}
        self.phrase = gm.post(f"{self.url}/spells", phrase)["id"]
        self.invite = gm.post(f"{self.url}/invites")
        self.call = gm.post(f"{self.url}/calls", {"action": "cosmos/skill"})
        gm.post(f"{self.url}/table-view")
        self._between_adventures()

    def _between_adventures(self):
        """A school has a teacher, who is on a line of their own, and `kit` has steps in an open downtime."""
        gm, kit = self.gm, id_of(self.kit)
        self.teacher = id_of(
            self.character(gm, "Oru", cosmos={"skills": {"Instructor": 2}}, visibility="open")
        )
        school = gm.get(f"{self.url}/schools")["items"][0]["id"]
        gm.patch(f"{self.url}/schools/{school}", {"teachers": [self.teacher]})
        self.line = gm.post(f"{self.url}/branch-timeline")["event"]["result"]["timeline"]
        gm.post(
            f"{self.url}/move-in-time", {"characters": [self.teacher], "timeline": self.line, "days_ahead": 8}
        )
        self.downtime = gm.post(f"{self.url}/downtimes", {"characters": [kit, id_of(self.layman)]})["id"]
        steps = [step("study", True, spell=self.spell("Counter Force")), step("train", teacher=self.teacher)]
        gm.post(f"{self.kit}/downtime", {"steps": steps})

    def starts(self):
        games = ("sorcery", "cosmos", "bridge")
        return [
            *(f"{self.kit}/tab/{tab}" for tab in (*games, "notes")),
            self.layman,
            "/",
            *(f"{self.url}/spells?system={game}" for game in games),
        ]

    @cached_property
    def forms(self):
        """One of each form, with someone who sees it."""
        people = (self.gm, self.player) if THOROUGH else (self.gm,)
        return [
            (person, form)
            for person in people
            for form in forms_on(surf(person, *self.starts(), *self.rarities(person)))
        ]

    def rarities(self, person):
        """Panels that no link leads to just now, and an editor for each game's spells."""
        names = ("ritual", "awaken", "improvise")
        panels = [f"{self.layman}/do/cosmos/{name}" for name in names]
        panels += [f"{self.layman}/downtime/add/{name}" for name in ("ritual", "awaken")]
        panels += [f"{self.kit}/downtime/add/{name}" for name in ("study", "learn", "train", "study-skill")]
        if person is self.gm:
            panels += [f"{self.url}/do/cosmos/explosion", f"{self.url}/do/sorcery/apply-hits"]
            panels += [f"/spells/{spell}/edit" for spell in (self.spell("Lure"), self.phrase)]
        return panels

    def ids(self):
        """Real ones for each blank in an address and each field of a body, the likeliest first."""
        gm, kit = self.gm, self.gm.get(self.kit)
        events = self.events(gm)[::-1]
        names = ("Minor Blast", "Damage 1", "Force Shield 1", "Counter Force", "Lure", "Star Net")
        return {
            "campaign": [self.id],
            "character": [id_of(each) for each in (self.kit, self.mika, self.vex, self.ash, self.layman)],
            "spell": [*map(self.spell, names)],
            "event": [each["id"] for each in events if each["question"]]
            + [each["id"] for each in events[:3]],
            "request": [each["id"] for each in gm.get(f"{self.url}/requests?status=pending")["items"]],
            "school": [each["id"] for each in gm.get(f"{self.url}/schools")["items"][:2]],
            "account": [self.player.user.pk, self.other.user.pk, gm.user.pk],
            "invite": [self.invite["id"]],
            "call": [self.call["id"]],
            "downtime": [self.downtime],
            "teacher": [self.teacher],
            "timeline": [self.line, 1],
            "effect": [kit["cosmos"]["shields"][0]["id"], kit["sorcery"]["effects"][0]["id"]],
        }
