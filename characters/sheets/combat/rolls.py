"""Using a saved roll, such as an attack with a knife. Its damage is rolled with it, and waits for the GM."""

from collections.abc import Mapping
from typing import Any

from campaign.web.answers import Answer
from characters.engine import amounts, secrecy
from characters.engine.action import Headline, Outcome, action
from characters.engine.kits import KITS, Blow, SavedRoll
from characters.engine.play import Play, require_in_play
from characters.models import Character
from characters.sheets.combat import forms, schemas
from characters.sheets.effects import modifiers, waiting
from rulebook import limits, words
from rulebook.dice import Expression
from rulebook.modifiers import Modifiers
from rulebook.names import identity
from rulebook.refusal import Refusal


class RollUsed(Answer):
    total: int
    damage: int | None
    blows: list[int]


def _find(play: Play, name: str) -> SavedRoll:
    require_in_play(play.actor)
    saved = play.state(KITS, play.actor_key).saved_rolls
    for each in saved:
        if identity(each.name) == identity(name):
            return each
    known = f"They have {words.listed(each.name for each in saved)}." if saved else "Save one first."
    raise Refusal("no-such-roll", f"{play.actor.name} has no saved roll called {name}. {known}")


def _headline(result: Mapping[str, Any]) -> Headline:
    damage = "" if result["damage"] is None else f"{result['damage']} damage if it hits"
    return Headline(f"Rolled {words.figure(result['total'])}", damage)


@action(
    "use-roll",
    "Use a saved roll",
    group="rolls",
    result=RollUsed,
    button="Roll",
    rolls=True,
    in_sight=True,
    effort=True,
    form=forms.UseRollForm,
    headline=_headline,
    heading=lambda asked: str(asked.get("name", "")),
)
def use(play: Play, body: schemas.UseRoll) -> Outcome:
    saved = play.pin("roll", SavedRoll, lambda: _find(play, body.name))
    characters = play.targets(each.character for each in body.targets if each.character is not None)
    names = [*(each.name for each in characters), *(each.name for each in body.targets if each.name)]
    summary = f"{play.actor.name} uses {saved.name}"
    if names:
        summary += f" on {words.listed(names)}"
    play.intent = f"{summary}."

    spells = modifiers.pinned(play, play.actor_key)
    rolled = Expression.parse(saved.dice).roll(play.table, "roll", saved.name)
    total = rolled.total + spells.total("attack")
    changed = f"{spells.terms('attack')} = {words.figure(total)}" if spells.of("attack") else ""
    play.table.say(f"{saved.name} {saved.dice}: {rolled.working}{changed}.")
    damage = None if saved.damage is None else _damage(play, saved.damage, spells)
    blows = _leave_blows(play, saved.name, characters, total, damage) if damage else []
    if play.actor.visibility != Character.Visibility.NAME_ONLY:
        summary += f": {words.figure(total)}"
        summary += "" if damage is None else f", for {damage} damage"
    return Outcome(f"{summary}.", dict(RollUsed(total=total, damage=damage, blows=blows)))


def _damage(play: Play, dice: int | str, spells: Modifiers) -> int:
    rolled = amounts.settled(play, dice, "damage")
    damage = min(spells.score("damage", rolled), limits.AMOUNT)
    if spells.of("damage"):
        play.table.say(f"Damage {rolled}{spells.terms('damage')} = {damage}.")
    return damage


def _leave_blows(play: Play, name: str, targets: list[Character], roll: int, amount: int) -> list[int]:
    """Has the damage wait for each target who has a sheet to take it. Returns the new blows' ids."""
    secret = secrecy.conceals(play) or play.actor.seen_as == Character.Visibility.HIDDEN
    struck = (each for each in targets if play.systems_of(each))
    new = [Blow(play.table.serial(), name, each.key, amount, secret, roll=roll) for each in struck]
    return waiting.leave(play, play.actor_key, new)
