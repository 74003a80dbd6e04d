"""A feature adds its own part to a campaign's file and to a character's."""

from dataclasses import dataclass

import pytest

from campaign.models import Member
from campaign.web.schemas import Body
from characters.engine import journal
from characters.engine.action import Action, ActionBody, Outcome
from characters.engine.stores import Store
from characters.models import Character
from tests.factories import id_of
from transfer.features import FeatureFiles, StoreFiles
from transfer.formats import Key


@dataclass(frozen=True)
class Watch:
    guards: tuple[str, ...]


class Watches(Store[Watch]):
    """Undoable state, with a dictionary in place of a table."""

    kind = "watch"
    state = Watch

    def __init__(self):
        self.rows = {}

    def of(self, campaign_id):
        return self.rows.setdefault(campaign_id, {})

    def fetch(self, world, keys):
        return {key: watch for key, watch in self.of(world.campaign.pk).items() if key in keys}

    def write(self, world, key, before, after):
        self.of(world.campaign.pk)[key] = after


class WatchFiles(StoreFiles[Watch]):
    name = "watches"
    store = Watches()

    def keys(self, world):
        return self.store.of(world.campaign.pk)

    def check_state(self, key, state, known):
        for guard in state.guards:
            known.require("character", guard, "guards")


class Crest(Body):
    picture: str


class Crests(Body):
    pictures: dict[Key, str]


class CrestFiles(FeatureFiles):
    """Data that isn't undoable, and that travels with a character too."""

    name = "crests"
    body = Crests
    character_body = Crest

    def __init__(self):
        self.rows = {}

    def dump(self, world):
        pictures = {key: self.rows[each.pk] for key, each in world.characters.items() if each.pk in self.rows}
        return {"pictures": pictures} if pictures else {}

    def check(self, body, known):
        for key in body.pictures:
            known.require("character", key, "pictures")

    def restore(self, world, body):
        self.rows |= {world.characters[key].pk: picture for key, picture in body.pictures.items()}

    def pack(self, world, character):
        return {"picture": self.rows[character.pk]} if character.pk in self.rows else {}

    def bring(self, play, body):
        self.rows[play.actor.pk] = body.picture


WATCHES, CRESTS = WatchFiles(), CrestFiles()


def set_watch(group, store, *guards):
    def run(play, body):
        play.put(store, "night", Watch(guards))
        return Outcome("The watch is set.")

    gm = Member.objects.get(user=group.gm.user)
    journal.perform(gm, Action("watch", "Set the watch", ActionBody, run, group="other"), ActionBody())


@pytest.mark.slow
def test_a_stores_states_travel_are_checked_and_still_undo(group, plug_in):
    files = WATCHES
    plug_in("stores", f"{__name__}:WATCHES.store")
    plug_in("file_parts", f"{__name__}:WATCHES")
    assert "watches" not in group.gm.get(f"{group.url}/export")["features"]
    mika, rin = (Character.objects.get(pk=id_of(group.character(group.gm, name))).key for name in "MR")
    set_watch(group, files.store, mika)
    set_watch(group, files.store, rin)

    file = group.gm.get(f"{group.url}/export")
    assert file["features"]["watches"] == {"states": {"night": {"guards": [rin]}}}
    new = group.gm.post("/campaigns/import", file, 201)["id"]
    assert group.gm.get(f"/campaigns/{new}/export") == file
    latest = group.gm.get(f"/campaigns/{new}/events")["items"][-1]
    group.gm.post(f"/events/{latest['id']}/undo")
    assert files.store.of(new) == {"night": Watch((mika,))}

    file["events"][-1]["snapshots"][0]["items"]["guards"]["went"][0]["item"] = "nobody"
    assert "no character with the key “nobody”" in group.gm.post("/campaigns/import", file, 422)["message"]
    file["features"]["watches"]["states"]["night"]["guards"] = ["nobody"]
    assert "features.watches.night.guards" in group.gm.post("/campaigns/import", file, 422)["message"]


def test_a_part_travels_with_its_campaign_and_its_character(group, plug_in):
    files, picture = CRESTS, "A" * 200_000
    plug_in("file_parts", f"{__name__}:CRESTS")
    mika = group.character(group.gm)
    files.rows[id_of(mika)] = picture
    file = group.gm.get(f"{group.url}/export")
    group.gm.post("/campaigns/import", file, 201)
    group.gm.post(f"{group.url}/characters/import", group.gm.get(f"{mika}/export"), 201)
    assert list(files.rows.values()) == [picture] * 3

    file["features"]["crests"]["pictures"]["nobody"] = ""
    assert "features.crests.pictures" in group.gm.post("/campaigns/import", file, 422)["message"]
    file["features"] = {"maps": {}}
    assert "features.maps: There is no such" in group.gm.post("/campaigns/import", file, 422)["message"]
