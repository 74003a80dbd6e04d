"""Portraits in a campaign's file and a character's, each as a JPEG in base 64."""

from base64 import b64decode, b64encode
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from campaign.web.schemas import Body
from characters.engine.play import Play
from characters.engine.shared_stores import PEOPLE
from characters.engine.world import World
from characters.files.features import FeatureFiles, register_feature
from characters.files.formats import Key
from characters.files.games import Known
from characters.files.reading import Json, at
from characters.models import Character, Portrait
from characters.portraits import keeping, pictures

# Pure noise, the largest portrait, takes less than half of this.
LONGEST = 200_000


def _checked(text: str) -> str:
    if not pictures.is_portrait(b64decode(text, validate=True)):
        raise ValueError(f"A portrait is a JPEG of {pictures.SIDE} × {pictures.SIDE} pixels with no metadata")
    return text


Jpeg = Annotated[str, StringConstraints(max_length=LONGEST), AfterValidator(_checked)]


class AllPortraits(Body):
    jpegs: dict[Key, Jpeg]


class OnePortrait(Body):
    jpeg: Jpeg


class PortraitFiles(FeatureFiles):
    name = "portraits"
    tables = (Portrait,)
    body = AllPortraits
    character_body = OnePortrait

    def dump(self, world: World) -> Json:
        found = Portrait.of(world.characters.values())
        return {"jpegs": {key: b64encode(jpeg).decode() for key, jpeg in found.items()}} if found else {}

    def check(self, body: AllPortraits, known: Known) -> None:
        for key in body.jpegs:
            with at("jpegs", key):
                known.require(PEOPLE.kind, key)

    def restore(self, world: World, body: AllPortraits) -> None:
        for key, text in body.jpegs.items():
            keeping.store(world.characters[key], b64decode(text))

    def pack(self, world: World, character: Character) -> Json:
        jpeg = Portrait.of([character]).get(character.key)
        return {"jpeg": b64encode(jpeg).decode()} if jpeg else {}

    def bring(self, play: Play, body: OnePortrait) -> None:
        keeping.store(play.actor, b64decode(body.jpeg))


register_feature(PortraitFiles())
