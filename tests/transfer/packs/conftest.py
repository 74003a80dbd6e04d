import pytest

from tests.factories import id_of


class Place:
    """One of the GM's campaigns."""

    def __init__(self, gm, campaign_id):
        self.gm, self.id, self.url = gm, campaign_id, f"/campaigns/{campaign_id}"

    def _by_name(self, path, field="name"):
        return {each[field]: each for each in self.gm.get(f"{self.url}/{path}")["items"]}

    @property
    def spells(self):
        return self._by_name("spells?limit=1000")

    @property
    def npcs(self):
        return self._by_name("characters?limit=1000")

    @property
    def schools(self):
        listed = self._by_name("schools")
        return {name: self.gm.get(f"{self.url}/schools/{each['id']}") for name, each in listed.items()}

    @property
    def notes(self):
        return self._by_name("notes", "title")

    def sheet(self, name):
        return f"/characters/{self.npcs[name]['id']}"

    def spell(self, name):
        return f"/spells/{self.spells[name]['id']}"

    def add(self, path, **fields):
        return self.gm.post(f"{self.url}/{path}", fields)["id"]

    def pack(self, status=None, query="", **selection):
        return self.gm.post(f"{self.url}/pack{query}", {"name": "Docks", **selection}, status)

    def bring(self, pack, query="", status=None):
        return self.gm.post(f"{self.url}/packs/import{query}", pack, status)

    def undo(self, answer, status=None):
        return self.gm.post(f"/events/{answer['event']['id']}/undo", status=status)

    def export(self):
        return self.gm.get(f"{self.url}/export")

    def state(self):
        """Returns all that its file holds, apart from the log and the counters."""
        file = self.export()
        del file["events"], file["campaign"]["seq"], file["campaign"]["serial"]
        return file

    def moved(self):
        return Place(self.gm, self.gm.post("/campaigns/import", self.export())["id"])


def counts(answer):
    return tuple(answer[name] for name in ("created", "updated", "unchanged", "conflicts"))


@pytest.fixture
def home(group):
    """The campaign that packs are imported into. It has players."""
    return Place(group.gm, group.id)


@pytest.fixture
def away(group):
    return Place(group.gm, group.gm.post("/campaigns", {"name": "Harbour", "house_spells": False})["id"])


@pytest.fixture
def docks(group, away):
    """Fills `away`, and returns a selection of two NPCs, a spell and two notes."""
    gm = group.gm
    dart = away.add("spells", system="sorcery", name="Frost Dart", gp=1, description="Cold.")
    door = away.add("spells", system="sorcery", name="Moon Door", gp=1, secret=True)
    away.add("spells", system="sorcery", name="Sun Door", gp=1, secret=True)
    rolls = [{"name": "Hook", "dice": "2d6+1", "damage": "1d6"}]
    thug = {"notes": "Limps.", "gm_notes": "The traitor", "armor": 2, "saved_rolls": rolls, "tags": ["docks"]}
    thug = away.add("characters", name="Thug", numbers={"Gold": 3}, sorcery={"gp_total": 20}, **thug)
    gm.post(f"/characters/{thug}/sorcery/buy-level", {"level": 1})
    for spell in (dart, door):
        gm.post(f"/characters/{thug}/sorcery/learn", {"spell": spell})
    sage = away.add(
        "characters", name="Sage", cosmos={"profile": "777A98", "magic": 2}, bridge={"patron": "7C"}
    )
    gm.patch(f"{away.url}/bridge/deities/7C", {"boon": "Roll again."})
    away.add("schools", name="Tide", color="green", description="By the sea.", teachers=[sage])
    wave = away.add("spells", system="cosmos", name="Wave", school="Tide")
    notes = [
        away.add("notes", title="Tolls", text="Two coins.", audience="everyone"),
        away.add("notes", title="The plot", text="The ferryman did it.", audience="gms"),
    ]
    return {"spells": [wave, id_of(away.spell("Sun Door"))], "characters": [thug, sage], "notes": notes}
