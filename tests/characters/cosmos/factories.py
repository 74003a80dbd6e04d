"""A medium in a test's group, driven through the API."""

from tests.factories import id_of

SKILLS = {"Physics": 1, "Chemistry": 0, "History": 1, "Math": 1}


class Medium:
    """The GM makes it for `owner` with these spells ready, and acts for it unless told `by` whom."""

    def __init__(self, group, *spells, name="Mika", owner=None, visibility="open", **sheet):
        self.group = group
        cosmos = {"profile": "777A98", "for_max": 9, "magic": 1, "skills": SKILLS, **sheet}
        player = {"owner": (owner or group.player).user.pk} if visibility == "open" else {}
        self.url = group.character(group.gm, name, cosmos=cosmos, visibility=visibility, **player)
        self.id = id_of(self.url)
        self.spells = {spell: group.spell(spell) for spell in spells}
        for spell in self.spells.values():
            group.prepare(self.url, "cosmos/learn", spell=spell, method="known")
        if spells:
            group.prepare(self.url, "cosmos/ready", spells=list(self.spells.values()))

    @property
    def sheet(self):
        return self.group.gm.get(self.url)["cosmos"]

    @property
    def target(self):
        return {"character": self.id}

    def do(self, action, by=None, status=None, **body):
        answer = (by or self.group.gm).post(f"{self.url}/cosmos/{action}", body, status)
        return answer.get("event", answer)

    def cast(self, spell, rolls, **body):
        return self.do("cast", spell=self.spells[spell], rolls=rolls, **body)

    def panel(self, action):
        return f"{self.url}/do/cosmos/{action}"
