"""Makes a campaign large by playing it, night after night, through the API."""

from random import Random
from typing import Any

from tests.characters.factories import at, hero
from tests.faults.factories import Scene

PARTY, ROUNDS = 5, 2
WORDS = (
    "amber",
    "bitter",
    "cinder",
    "drowned",
    "echo",
    "frost",
    "gallows",
    "hollow",
    "ivy",
    "jade",
    "kestrel",
)


class Season:
    """Each night has new spells, notes, requests and foes, a call and a fight. Some of each is secret or undone."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.gm, self.url, self.chance = scene, scene.gm, scene.url, Random(1)
        self.party = [(scene.player, scene.kit)]
        for number in range(1, PARTY):
            person = (scene.player, scene.other)[number % 2]
            self.party.append((person, hero(scene, person, f"Hero {number}")))
        self.blast, self.bolt = scene.spell("Minor Blast"), scene.spell("Damage 1")

    def words(self, count: int) -> str:
        return " ".join(self.chance.choices(WORDS, k=count))

    def attempt(self, person: Any, path: str, **body: Any) -> None:
        """Does something that the dice may have made impossible, and cancels it if it stops at a question."""
        answer = person.call("post", path, body)
        assert answer.status_code in (200, 201, 409, 422), answer.content
        event = answer.json().get("event")
        if event and event["status"] == "waiting":
            self.gm.post(f"/events/{event['id']}/cancel")
        elif event and self.chance.random() < 0.05:
            self.gm.call("post", f"/events/{event['id']}/undo", {})

    def end_what_runs(self) -> None:
        for fight in self.gm.get(f"{self.url}/fights")["items"]:
            self.gm.call("post", f"/fights/{fight['id']}/end", {})
        self.gm.call("post", f"{self.url}/nights/end", {})

    def night(self, number: int) -> None:
        recap = {"title": self.words(3), "recap": self.words(300), "published": True}
        self.gm.post(f"{self.url}/nights/start", recap)
        self.gm.post(f"{self.url}/award-gp", {"amount": 4})
        self.write(number)
        call = self.gm.post(f"{self.url}/calls", {"action": "cosmos/skill", "secret": number % 4 == 0})
        self.gm.post(f"/calls/{call['id']}/close", {"roll_rest": True})
        self.fight(number)
        self.gm.post(f"{self.url}/nights/end")

    def write(self, number: int) -> None:
        for place, (person, character) in enumerate(self.party):
            text = {"name": f"{self.words(2)} {number}.{place}", "description": self.words(60)}
            self.gm.post(f"{self.url}/spells", {"system": "cosmos", "secret": place == 0, **text})
            spell = self.gm.post(f"{self.url}/spells", {"system": "sorcery", "gp": 1, **text})["id"]
            if (number + place) % 2:
                self.attempt(person, f"{character}/sorcery/learn", spell=spell, pay="gp")
        for asked in self.gm.get(f"{self.url}/requests?status=pending")["items"][-3:]:
            self.attempt(
                self.gm, f"/requests/{asked['id']}/{self.chance.choice(['approve'] * 4 + ['reject'])}"
            )
        for person, audience in ((self.gm, "everyone"), (self.gm, "gms"), (self.scene.player, "everyone")):
            person.post(
                f"{self.url}/notes", {"title": self.words(3), "text": self.words(400), "audience": audience}
            )

    def fight(self, number: int) -> None:
        visibility = ("name-only", "hidden")[number % 2]
        foe = self.scene.character(self.gm, f"{self.words(1)} {number}", visibility=visibility, sorcery={})
        fighters = [*(at(character) for _, character in self.party), at(foe) | {"copies": 3}]
        fight = f"/fights/{self.gm.post(f'{self.url}/fights', {'fighters': fighters})['id']}"
        self.gm.post(f"{fight}/start")
        for person, character in self.party * ROUNDS:
            path, body = self.chance.choice(
                [
                    ("sorcery/cast", {"spell": self.blast, "targets": [{"name": "Crate"}]}),
                    ("cosmos/cast", {"spell": self.bolt, "target": {"name": "Crate", "force": None}}),
                    ("bridge/check", {"attribute": "int"}),
                ]
            )
            self.attempt(person, f"{character}/{path}", **body)
            self.attempt(self.gm, f"{fight}/next")
        self.gm.post(f"{fight}/end")
        self.attempt(self.gm, f"{self.url}/apply-blows")
        for person, character in self.party:
            self.attempt(person, f"{character}/{self.chance.choice(['sorcery', 'cosmos', 'bridge'])}/rest")
        if number % 5:
            self.gm.patch(foe, {"archived": True})
