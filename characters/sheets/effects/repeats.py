"""The parts that act again and again."""

from collections.abc import Sequence
from math import floor

from characters.engine import fighting
from characters.engine.play import Play
from characters.engine.world import SECRET_SPELL
from characters.models import Character
from characters.sheets.effects import health, running
from rulebook import limits, words
from rulebook.averages import typical_amount
from rulebook.parts import swings
from rulebook.parts.kinds import KINDS
from rulebook.parts.part import Part, Tally
from rulebook.running import Running
from rulebook.table import Table

MOST_ROLLED = 100


def roll(table: Table, part: Part) -> tuple[int, str]:
    """Returns what a part's dice come to, and the working, which is empty for a plain number."""
    if isinstance(part.dice, int):
        return min(part.dice * part.times, limits.AMOUNT), ""
    rolled = part.roll.roll(table, f"part{part.number}", _purpose(part))
    return min(max(0, rolled.total), limits.AMOUNT), f"{part.roll}: {rolled.working}"


def repeating(effect: Running) -> list[Part]:
    return [part for part in effect.active_parts if part.repeats]


def act_once(
    play: Play, bearer: Character, effects: Sequence[Running], *, wounds_wait: bool = False
) -> list[tuple[Running, Tally]]:
    """Rolls one repeat of each of these spells, and returns what each would do."""
    play.spells(each.spell for each in effects if repeating(each))
    done = []
    for effect in effects:
        for part in repeating(effect):
            amount, working = roll(play.table, part)
            tally = Tally()
            KINDS[part.kind].act(part, tally, amount)
            how = f" ({working})" if working else ""
            _tell(play, bearer, effect, tally, how, later=wounds_wait)
            done.append((effect, tally))
    return done


def apply(play: Play, bearer: Character, done: Sequence[tuple[Running, Tally]]) -> None:
    """Deals the damage of some repeats and then their healing, each in the game that suits its spell."""
    for game, tally in _by_game(play, bearer, done).items():
        if tally.damage:
            health.hurt(play, bearer, game, tally.damage)
        if tally.healing:
            health.heal(play, bearer, game, tally.healing)


def wounds_wait(play: Play, bearer: Character) -> bool:
    """Whether the campaign puts a Cosmos spell's wounds to this character off until the round ends."""
    puts_off = play.options("cosmos").cosmos_timing == "end-of-round"
    return puts_off and fighting.is_fighting(play, bearer)


def act_often(play: Play, bearer: Character, times: Sequence[tuple[Running, int]]) -> None:
    """Lets each spell repeat its own number of times. Past `MOST_ROLLED`, a repeat counts as its average."""
    play.spells(effect.spell for effect, _ in times)
    # The last of these stands for all the rounds that aren't rolled.
    rounds = [Tally() for _ in range(MOST_ROLLED + 1)]
    for effect, count in times:
        for part in repeating(effect):
            amounts = _roll_often(play.table, part, min(count, MOST_ROLLED))
            if count > MOST_ROLLED:
                amounts.append(floor(typical_amount(part.roll)) * (count - MOST_ROLLED))
            for tally, amount in zip(rounds, amounts, strict=False):
                KINDS[part.kind].act(part, tally, amount)
            total = Tally()
            KINDS[part.kind].act(part, total, sum(amounts))
            _tell(play, bearer, effect, total, f" over {words.count(count, 'round')}")

    def change(by: int) -> None:
        apply(play, bearer, [(times[0][0], Tally(max(0, by), max(0, -by)))])

    damage, healing = sum(each.damage for each in rounds), sum(each.healing for each in rounds)
    if not (damage and healing):
        change(damage - healing)
        return
    # Healing may keep up with the damage, so they go round by round, and the averages cancel out.
    *rolled, rest = rounds
    with play.table.quietly():
        for by in swings.shortened(by for each in rolled for by in (each.damage, -each.healing)):
            change(by)
    change(rest.damage - rest.healing)


def _roll_often(table: Table, part: Part, times: int) -> list[int]:
    """Returns what a part's dice come to, each of so many times. Plain dice go on the tape as one roll."""
    dice = part.roll.as_dice()
    if dice is None:
        return [roll(table, part)[0] for _ in range(times)]
    faces = table.roll(f"part{part.number}", dice.count * times, dice.sides, purpose=_purpose(part))
    totals = (sum(faces[start : start + dice.count]) for start in range(0, len(faces), dice.count))
    return [min(max(0, total + dice.bonus), limits.AMOUNT) for total in totals]


def _purpose(part: Part) -> str:
    return KINDS[part.kind].words(part).lower()


def _by_game(play: Play, bearer: Character, done: Sequence[tuple[Running, Tally]]) -> dict[str, Tally]:
    games = {name: health.games_of(play, bearer, name)[:1] for name in {each.system for each, _ in done}}
    totals: dict[str, Tally] = {}
    for effect, tally in done:
        for game in games[effect.system]:
            total = totals.setdefault(game, Tally())
            total.damage += tally.damage
            total.healing += tally.healing
    return totals


def _tell(
    play: Play, bearer: Character, effect: Running, tally: Tally, how: str, *, later: bool = False
) -> None:
    what = f"deals {words.figure(tally.damage)} damage to {bearer.name}"
    if tally.healing:
        what = f"heals {bearer.name} for {words.figure(tally.healing)}"
    elif not tally.damage:
        what = f"does nothing to {bearer.name}"
    elif later:
        what = f"will deal {words.figure(tally.damage)} damage to {bearer.name} as the round ends"
    text = f"{effect.name} {what}{how}."
    if running.is_secret(play, effect):
        play.table.say(text, about=[bearer.key], secret=True, plain=f"{SECRET_SPELL.capitalize()} {what}.")
    else:
        play.table.say(text, about=[bearer.key, effect.spell], plain=text)
