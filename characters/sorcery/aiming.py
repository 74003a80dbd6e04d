"""What a cast and a gimmick share: finding their targets, and landing what they do on those whom they reach."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from characters.engine.play import Play
from characters.engine.world import UNSEEN
from characters.models import Character
from characters.sheets.combat.schemas import SpellTarget
from characters.sheets.effects import modifiers, running
from characters.sheets.effects.landing import Aim, Landing
from characters.sorcery import party
from rulebook import words
from rulebook.odds import Odds
from rulebook.parts import kinds
from rulebook.sorcery import casting, contest
from rulebook.sorcery.party import Party
from rulebook.sorcery.plan import Plan, Quote, Target
from rulebook.sorcery.spell import Spell


def targets(play: Play, given: Sequence[SpellTarget], spell: Spell) -> tuple[Target, ...]:
    return tuple(_target(play, each, spell) for each in given)


def meet(play: Play, plan: Plan) -> tuple[Party, dict[str, int]]:
    """Returns the actor and their targets, and the targets' scores in a contest as the action first met them."""
    found = _party_for(play, plan)
    return found, play.pin("met", dict[str, int], lambda: contest.scores(found, plan.targets))


def odds(play: Play, plan: Plan) -> Odds:
    """Returns the odds, in which a target with secret numbers counts as having no sheet, and needs a guess."""
    everyone = _party_for(play, plan)
    readable = {key for key in everyone.sheets if play.sees_numbers(play.characters[key])}
    known = replace(
        everyone,
        sheets={key: each for key, each in everyone.sheets.items() if key in readable},
        modifiers={key: each for key, each in everyone.modifiers.items() if key in readable},
    )
    return casting.odds(play.options("sorcery"), known, plan)


def _party_for(play: Play, plan: Plan) -> Party:
    """Returns the actor and their targets, with the modifiers of those who meet in a contest."""
    found = party.of(play, [play.actor_key, *(each.character for each in plan.targets if each.character)])
    resisting = [each.character or "" for each in plan.targets if contest.resists(play.actor_key, each)]
    contestants = [key for key in (play.actor_key, *resisting) if key in found.sheets] if resisting else []
    return replace(found, modifiers={key: modifiers.pinned(play, key) for key in contestants})


def aim(plan: Plan) -> str:
    """Words whom it is for, such as " at Cultist"."""
    if all(target.character == plan.caster for target in plan.targets):
        return ""
    spell = plan.spell
    resisted = any(contest.resists(plan.caster, target) for target in plan.targets)
    hostile = spell.damage or resisted or kinds.any_harmful(spell.parts)
    attack = spell.reach == "others" and spell.duration == "instant" and not (spell.healing or spell.parts)
    names = ("themself" if target.character == plan.caster else target.name for target in plan.targets)
    return f" {'at' if hostile or attack else 'on'} {words.listed(names)}"


def resistance(result: casting.Cast) -> str:
    """Words who resisted, for the end of a summary."""
    resisted = [target.name for target in result.targets if not target.affected]
    if resisted and len(result.targets) == 1:
        return ", who resists"
    return (
        f", but {words.listed(resisted)} {'resists' if len(resisted) == 1 else 'resist'}" if resisted else ""
    )


def land(
    play: Play, after: Party, plan: Plan, price: Quote, result: casting.Cast, since: int
) -> dict[str, Any]:
    """Stores what a cast left, lands its parts, and has its damage and healing wait. Returns its whole result."""
    party.put(play, after)
    parts = kinds.as_cast(plan.spell.parts, price.steps or 1)
    landing = Landing(play, replace(casting.effect_of(plan, price), parts=parts), since, waits="gm")
    verdicts = zip(casting.targets_of(after, plan), result.targets, strict=True)
    reached = [_reached(play, plan, target) for target, outcome in verdicts if outcome.affected]
    # A cast with no targets reaches its caster, who gets its healing but not its damage.
    for each in reached:
        if each.key and result.damage is not None and plan.targets:
            landing.wait(each, result.damage)
    for each in reached:
        if each.key and result.healing is not None:
            landing.wait(each, result.healing, "healing")
    if plan.spell.reach == "area":
        landing.land(reached if plan.targets else [])
    elif reached:
        landing.land(reached)
    for key in after.sheets:
        if play.characters[key].archived:  # They left while the cast waited.
            running.leave_play(play, play.characters[key])
    hits = [each.id for each in landing.blows if each.kind != "parts"]
    blows = [each.id for each in landing.blows if each.kind == "parts"]
    return {"spell": plan.spell.key, **asdict(result), "hits": hits, "blows": blows, "parts": landing.lines}


def _target(play: Play, given: SpellTarget, spell: Spell) -> Target:
    if given.character is None:
        return Target(given.name or "", None, given.willing, given.resolve, secret=play.by_gm)
    character = play.target(given.character)
    if "sorcery" in character.systems:
        return Target(character.name, character.key, given.willing, given.resolve)
    has_staying_parts = not all(map(kinds.acts_once, spell.parts))
    bears = has_staying_parts and bool(Aim.at(play, character).key)
    # Otherwise the caster will bear the effect under this name, on a sheet that players may read.
    name = UNSEEN if character.seen_as == Character.Visibility.HIDDEN else character.name
    return Target(name, character.key, given.willing, given.resolve, secret=play.by_gm, bears=bears)


def _reached(play: Play, plan: Plan, target: Target) -> Aim:
    won = contest.resists(plan.caster, target)
    return Aim.at(play, play.characters[target.character], won=won) if target.character else Aim(target.name)
