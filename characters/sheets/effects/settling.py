"""Applying or dropping the damage that waits. Each blow keeps the audience of the action that left it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from characters.engine import amounts
from characters.engine.action import Outcome
from characters.engine.kits import KITS
from characters.engine.play import Harm, Play
from characters.models import Character
from characters.sheets.effects import health, repeats, running, waiting
from characters.sheets.effects.waiting import WaitingBlow
from rulebook import limits, words
from rulebook.refusal import Refusal
from rulebook.running import Running
from rulebook.tape import SECRET


@dataclass(frozen=True)
class Deed:
    """What became of one blow, such as "Fire deals 7 damage to Mika"."""

    waited: WaitingBlow
    text: str
    secret: bool


def find(play: Play, ids: Iterable[int], refusal: Refusal) -> list[WaitingBlow]:
    found = {each.blow.id: each for each in waiting.everyones(play)}
    wanted = list(dict.fromkeys(ids))
    if not found.keys() >= set(wanted):
        raise refusal
    return [found[blow_id] for blow_id in wanted]


def settle(
    play: Play, chosen: Sequence[WaitingBlow], instead: int | None = None, game: str = ""
) -> list[Deed]:
    """Lands these blows, as they were rolled or for an amount `instead`. 0 drops them."""
    play.spells(each.blow.spell for each in chosen if each.blow.spell)
    deeds = []
    for each in chosen:
        kit = play.state(KITS, each.attacker.key)
        if each.blow not in kit.blows:  # Its spell was ended by one of those before it.
            continue
        others = tuple(blow for blow in kit.blows if blow != each.blow)
        play.put(KITS, each.attacker.key, replace(kit, blows=others))
        secret = _is_secret(play, each)
        with health.about(play, SECRET if secret else each.target.key):
            deeds.append(Deed(each, _land(play, each, instead, game), secret))
        if not secret:
            play.mentioned.update(filter(None, [each.attacker.key, each.target.key, each.blow.spell]))
    return deeds


def settle_by_hand(
    play: Play, chosen: Sequence[WaitingBlow], amount: int | str | None, game: str = ""
) -> Outcome:
    """Settles what the GM chose. Players hear of the blows that they know of, even if the same tap settles others."""
    roll = "healing" if chosen[0].blow.kind == "healing" else "damage"
    deeds = settle(play, chosen, None if amount is None else amounts.settled(play, amount, roll), game)
    play.used.update(each.waited.target.key for each in deeds)
    told = [each.text for each in deeds if not each.secret]
    if told:
        tell(play, [each for each in deeds if each.secret])
    else:
        play.used.update(each.waited.blow.spell for each in deeds if each.waited.blow.spell)
    return Outcome(f"{words.listed(told or [each.text for each in deeds])}.", for_gm=not told)


def sweep(play: Play, chosen: Sequence[WaitingBlow], *, apply: bool) -> None:
    """Applies or drops what is left over when a scene ends or a fight is reset, with a line of working for each."""
    for each in chosen:
        what = f"{each.blow.name} on" if each.effect else f"{each.blow.name}’s {each.what} for"
        text = f"{what} {each.target.name} is {'applied' if apply else 'dropped'}"
        tell(play, [Deed(each, text, _is_secret(play, each))])
        settle(play, [each], None if apply else 0)


def tell(play: Play, deeds: Iterable[Deed]) -> None:
    """Adds a line of working for each deed, where the summary is about something else."""
    for each in deeds:
        text, about = f"{each.text}.", SECRET if each.secret else each.waited.blow.spell
        play.table.say(text, about=[each.waited.target.key, about], plain=text)


def land_wounds(play: Play) -> None:
    """Deals the wounds that waited for the round's end, and says so in the summary."""
    wounds = [each for each in waiting.everyones(play) if each.blow.at_round_end]
    for target in dict.fromkeys(each.target for each in wounds):
        had_fallen = health.has_fallen(play, target)
        deeds = settle(play, [each for each in wounds if each.target == target])
        tell(play, deeds)
        known = sum(each.waited.blow.amount for each in deeds if not each.secret)
        health.announce(play, target, had_fallen=had_fallen, damage=known)


def begin_repeats(play: Play, effects: Sequence[Running], *, wounds_wait: bool) -> None:
    """Lets one bearer's Cosmos spells act for the present round."""
    bearer = play.characters[effects[0].bearer]
    done = repeats.act_once(play, bearer, effects, wounds_wait=wounds_wait)
    if wounds_wait:
        for effect, tally in done:
            if tally.damage:
                damage = min(tally.damage, limits.AMOUNT)
                wound = waiting.blow_of(play, effect, effect.bearer, damage, at_round_end=True)
                waiting.leave(play, effect.caster or bearer.key, [wound])
                tally.damage = 0
    repeats.apply(play, bearer, done)


def _is_secret(play: Play, each: WaitingBlow) -> bool:
    spell = each.blow.spell
    is_hidden = Character.Visibility.HIDDEN in (each.attacker.seen_as, each.target.seen_as)
    return each.blow.secret or is_hidden or bool(spell and play.spells([spell])[spell].spell.secret)


def _land(play: Play, each: WaitingBlow, instead: int | None, game: str) -> str:
    blow, attacker, target = each.blow, each.attacker, each.target
    cause = blow.name if blow.system else f"{attacker.name}’s {blow.name}"
    if effect := each.effect:
        _settle_parts(play, effect, allowed=instead != 0)
        return f"{cause} {'does no harm to' if instead == 0 else 'takes hold of'} {target.name}"
    amount = blow.amount if instead is None else instead
    if not amount:
        return f"{cause} does nothing to {target.name}"
    game = game or next(iter(each.systems), "")
    if game not in each.systems:
        raise Refusal(
            "no-sheet", f"{target.name} has no sheet for that game. Pick another, or drop the damage."
        )
    if blow.kind == "healing":
        health.heal(play, target, game, amount)
        return f"{cause} restores {amount}{' HP' if game == 'sorcery' else ''} to {target.name}"
    if blow.spell and not (blow.secret or blow.at_round_end):
        play.harms.append(Harm(attacker.key, blow.spell, target.key, amount))
    struck = health.hurt(play, target, game, amount, None if blow.system else attacker)
    return f"{cause} deals {amount} damage to {struck}"


def _settle_parts(play: Play, effect: Running, *, allowed: bool) -> None:
    parts = sorted([*effect.parts, *(effect.asked if allowed else ())], key=lambda part: part.number)
    running.change(play, effect, replace(effect, parts=tuple(parts), asked=()))
    if not parts:
        running.end(play, lambda each: each.id == effect.id, how="")
    elif allowed and effect.follows_the_clock:
        waits = repeats.wounds_wait(play, play.characters[effect.bearer])
        begin_repeats(play, [replace(effect, parts=effect.asked)], wounds_wait=waits)
