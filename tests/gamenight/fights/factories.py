"""A fight played through the API, with its fighters known by name."""

from tests.factories import id_of


class Battle:
    def __init__(self, group, *fighters, start=True, **body):
        """Each fighter is a body, a character's address or a bare name. Unless it says, they keep this order."""
        self.group, self.gm = group, group.gm
        entries = [{"initiative": 100 - place, **entry(each)} for place, each in enumerate(fighters)]
        self.url = f"/fights/{self.gm.post(f'{group.url}/fights', {'fighters': entries, **body}, 201)['id']}"
        if start:
            self.do("start")

    def do(self, action, status=200, by=None, **body):
        return (by or self.gm).post(f"{self.url}/{action}", body, status)

    def seen(self, person=None):
        return (person or self.gm).get(self.url)

    def names(self, person=None):
        return [each["name"] for each in self.seen(person)["fighters"]]

    def where(self, person=None):
        """Returns the round, and the name of whoever has the turn."""
        fight = self.seen(person)
        names = {each["id"]: each["name"] for each in fight["fighters"]}
        return fight["round"], names.get(fight["current"])

    def fighter(self, name):
        return next(each for each in self.seen()["fighters"] if each["name"] == name)

    def row(self, name):
        return f"{self.url}/fighters/{self.fighter(name)['id']}"

    def sheet(self, name):
        return f"/characters/{self.fighter(name)['character']}"

    def undo(self, answer, status=200, by=None):
        return (by or self.gm).post(f"/events/{answer['event']['id']}/undo", status=status)


def entry(fighter):
    if isinstance(fighter, dict):
        return fighter
    return {"character": id_of(fighter)} if fighter.startswith("/") else {"name": fighter}


def npc(group, name, visibility="hidden", **fields):
    return group.character(group.gm, name, visibility=visibility, sorcery={"hp_max": 5}, **fields)


def copies(address, count, **fields):
    return {"character": id_of(address), "copies": count, **fields}
