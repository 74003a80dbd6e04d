"""Armour, saved rolls, what is running and the damage that waits, in a campaign's file and a character's."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from campaign.web.schemas import Amount, Body, Line, Name, Text
from characters.engine.kits import KITS, Blow, Kit
from characters.engine.play import Play
from characters.engine.shared_stores import PEOPLE
from characters.engine.world import World
from characters.models import Character
from characters.sheets.combat import schemas
from characters.sheets.effects import running
from rulebook.parts.kinds import KINDS
from rulebook.parts.part import MOST_PARTS, Part
from rulebook.running import Running
from spells.parts.text import PartText
from transfer.features import StoreFiles
from transfer.formats import Count
from transfer.games import FAR
from transfer.part import HUGE, LARGE, Known
from transfer.reading import Damaged, Json, check_each
from transfer.states import require_distinct


class BlowNumbers(Body):
    name: Name
    amount: Amount
    roll: Annotated[int, Field(ge=-HUGE, le=HUGE)] | None


class RunningNumbers(Body):
    name: Name
    on: Line
    gives: Text
    turns: Count | None
    rounds: Annotated[int, Field(ge=0, le=HUGE)] | None
    fading: Count | None
    hp_per_turn: Count
    power: Count
    strength: Count
    range_m: Annotated[float, Field(ge=0, le=FAR)]


class CastNumbers(Body):
    """What a cast sets in a part, or takes beyond what a spell can have."""

    times: Count
    number: Annotated[int, Field(ge=1, le=MOST_PARTS)]
    amount: Annotated[int, Field(ge=0, le=FAR)]
    by: Annotated[int, Field(ge=-LARGE, le=LARGE)]


class CombatFiles(StoreFiles[Kit]):
    name = "combat"
    store = KITS
    character_body = schemas.KitBody

    def keys(self, world: World) -> Iterable[str]:
        return [key for key, each in world.characters.items() if each.combat]

    def check_state(self, key: str, state: Kit, known: Known) -> None:
        known.require(PEOPLE.kind, key)
        schemas.KitBody.model_validate(_editable(state))
        require_distinct((each.id if each.spell else None for each in state.running), "id", "running")
        check_each("running", state.running, _check_running, key, known)
        require_distinct((blow.id for blow in state.blows), "id", "blows")
        check_each("blows", state.blows, _check_blow, known)
        for place, uses in enumerate(state.uses):
            known.require_spell(uses.spell, "sorcery", "uses", place, "spell")
            if not (0 <= uses.scene <= LARGE and 0 < uses.count <= LARGE):
                raise Damaged("The scene or the count is out of range.", "uses", place)

    def pack(self, world: World, character: Character) -> Json:
        return {name: value for name, value in _editable(KITS.of(character)).items() if value}

    def staying(self, world: World, character: Character) -> Iterator[str]:
        cast = (each for each in running.everything(world) if each.caster == character.key)
        if KITS.of(character).spells or any(not running.is_secret(world, each) for each in cast):
            yield "running spells"
        if any(not blow.secret for blow in KITS.of(character).blows):
            yield "damage or healing that waited"

    def bring(self, play: Play, body: schemas.KitBody) -> None:
        body.put_on(play)


def _editable(kit: Kit) -> Json:
    """Returns a kit as the fields of `KitBody`."""
    saved_rolls, conditions = (
        [asdict(each) for each in items] for items in (kit.saved_rolls, kit.conditions)
    )
    return {"armor": kit.armor, "saved_rolls": saved_rolls, "conditions": conditions}


def _require_serial(serial: int, known: Known) -> None:
    if not 0 < serial <= known.serial:
        raise Damaged("An id is at most the campaign’s serial.", "id")


def _check_running(effect: Running, key: str, known: Known) -> None:
    if effect.bearer != key:
        raise Damaged("It is kept by its bearer.", "bearer")
    if not effect.spell:
        if effect != Running(name=effect.name, bearer=key, turns=effect.turns):
            raise Damaged("A condition has only a name and its turns.")
        return
    _require_serial(effect.id, known)
    RunningNumbers.model_validate(effect, from_attributes=True)
    known.require_spell(effect.spell, effect.system, "spell")
    for sheltered in effect.inside:
        known.require(PEOPLE.kind, sheltered, "inside")
    if effect.caster or effect.asked:
        known.require(PEOPLE.kind, effect.caster, "caster")
        if effect.caster not in known.states[effect.system]:
            raise Damaged("Its caster has no sheet for its game.", "caster")
    if effect.follows_the_clock and effect.power < 1:
        raise Damaged("A running spell has a power of 1 or more.", "power")
    if len(effect.parts) + len(effect.asked) > MOST_PARTS:
        raise Damaged(f"A spell has at most {MOST_PARTS} parts.", "parts")
    check_each("parts", effect.parts, _check_part)
    check_each("asked", effect.asked, _check_part)


def _check_part(part: Part) -> None:
    if part.kind not in KINDS:
        raise Damaged("There is no such kind of part.", "kind")
    kind = KINDS[part.kind]
    CastNumbers.model_validate(part, from_attributes=True)
    written = {name: getattr(part, name) for name in kind.fields}
    if part != Part(part.kind, times=part.times, number=part.number, **written):
        raise Damaged("It has a field that its kind doesn’t use.")
    scaled = {name: 1 for name in ("by", "amount") if name in written and kind.can_scale}
    PartText.model_validate({"kind": part.kind, **written, **scaled})


def _check_blow(blow: Blow, known: Known) -> None:
    BlowNumbers.model_validate(blow, from_attributes=True)
    known.require(PEOPLE.kind, blow.target, "target")
    if blow.id or not blow.at_round_end:  # A wound from before format 3 has no id.
        _require_serial(blow.id, known)
    if blow.spell:
        known.require_spell(blow.spell, blow.system, "spell")


FILES = CombatFiles()
