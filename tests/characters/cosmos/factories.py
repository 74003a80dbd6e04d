"""A medium at a test's table, driven through the API."""

from tests.cast import id_of

SKILLS = {"Physics": 1, "Chemistry": 0, "History": 1, "Math": 1}


class Medium:
    """The GM makes it for `owner` with these spells ready, and acts for it unless told `by` whom."""

    def __init__(self, table, *spells, name="Mika", owner=None, visibility="open", **sheet):
        self.table = table
        cosmos = {"profile": "777A98", "for_max": 9, "magic": 1, "skills": SKILLS, **sheet}
        player = {"owner": (owner or table.player).user.pk} if visibility == "open" else {}
        self.url = table.character(table.gm, name, cosmos=cosmos, visibility=visibility, **player)
        self.id = id_of(self.url)
        self.spells = {spell: table.spell(spell) for spell in spells}
        for spell in self.spells.values():
            self.do("learn", spell=spell, method="known")
        if spells:
            self.do("ready", spells=list(self.spells.values()))

    @property
    def sheet(self):
        return self.table.gm.get(self.url)["cosmos"]

    @property
    def target(self):
        return {"character": self.id}

    def do(self, action, by=None, status=None, **body):
        answer = (by or self.table.gm).post(f"{self.url}/cosmos/{action}", body, status)
        return answer.get("event", answer)

    def cast(self, spell, rolls, **body):
        return self.do("cast", spell=self.spells[spell], rolls=rolls, **body)

    def panel(self, action):
        return f"{self.url}/do/cosmos/{action}"
