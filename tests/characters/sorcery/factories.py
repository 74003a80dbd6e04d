"""A Sorcery character played through the API, with spells known by name."""

from functools import cache

from tests.factories import SpellFactory, id_of


class Sorcerer:
    def __init__(self, group, person, name, level, visibility=None, **numbers):
        self.group, self.person, self.spell = group, person, cache(group.spell)
        sheet = {"pp_max": 20, "hp_max": 20, **numbers}
        self.url = group.character(
            person, name, sorcery=sheet, **({"visibility": visibility} if visibility else {})
        )
        self.id = id_of(self.url)
        self.target = {"character": self.id}
        if level:
            person.post(f"{self.url}/sorcery/buy-level", {"level": level})

    @property
    def sheet(self):
        return self.person.get(self.url)["sorcery"]

    def do(self, action, spell=None, *, status=200, by=None, **body):
        body |= {"spell": self.spell(spell)} if spell else {}
        return (by or self.person).post(f"{self.url}/sorcery/{action}", body, status)

    def knows(self, *spells):
        for spell in spells:
            self.group.prepare(self.url, "sorcery/learn", spell=self.spell(spell))
        return self

    def ask(self, spell, **body):
        return f"/requests/{self.do('learn', spell, **body)['event']['result']['request']}"

    def cast(self, spell, *targets, **body):
        return self.do("cast", spell, targets=list(targets), **body)["event"]

    def set(self, **numbers):
        return self.group.gm.patch(self.url, {"sorcery": numbers})

    def panel(self, action):
        return f"{self.url}/do/sorcery/{action}"


def new_spell(group, name, **fields):
    return SpellFactory(campaign=group.campaign, name=name, **fields).pk


def pick(found, *names):
    return tuple(found[name] for name in names)
