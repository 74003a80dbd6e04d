"""What is done to the whole campaign: the clock, downtime, an explosion's reach, and the matrix on its own."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from campaign.web.answers import Answer, like
from characters.cosmos import reading, schemas
from characters.cosmos.forms import choices
from characters.cosmos.store import SHEETS
from characters.engine import amounts, secrecy
from characters.engine.action import Outcome, action
from characters.engine.play import Play
from characters.engine.shared_stores import CLOCK
from characters.sheets.effects import running, time
from rulebook import words
from rulebook.cosmos import body as wounds
from rulebook.cosmos import clock, downtime, matrix, units
from rulebook.cosmos.party import Character
from rulebook.refusal import Refusal


class Advanced(Answer):
    rounds: int
    clock: int


def _chosen(play: Play, ids: list[int]) -> list[Character]:
    keys = [each.key for each in play.targets(ids)]
    play.states(SHEETS, keys)  # Loads them all at once.
    return [Character(key, play.characters[key].name, play.sheet(SHEETS, key)) for key in keys]


def pass_time(play: Play, rounds: int, resting: Sequence[str] = ()) -> None:
    """Moves the clock, which runs down effects and locks, and rests the characters with these keys."""
    time.pass_rounds(play, rounds)
    running.rested(play, resting)
    everyone = reading.timed(play)
    book = reading.book(play, *(each.sheet for each in everyone))
    play.put_all(
        SHEETS, clock.advance(play.table, play.options(reading.SYSTEM), everyone, book, rounds, resting)
    )
    now = play.state(CLOCK, CLOCK.kind)
    play.put(CLOCK, CLOCK.kind, replace(now, rounds=now.rounds + rounds))


@action(
    "advance",
    "Time passes",
    group="time",
    result=Advanced,
    button="Move the clock",
    gm_only=True,
    form=choices.AdvanceForm,
    template="characters/cosmos/_advance.html",
)
def advance(play: Play, body: schemas.AdvanceBody) -> Outcome:
    timed = body.given().keys() & {"rounds", "hours", "days"}
    rounds = units.in_rounds(body.rounds, body.hours, body.days) if timed else 1
    if not rounds:
        raise Refusal("no-time", "Let at least one round pass.")
    resting = [each.key for each in _chosen(play, body.rest)]
    pass_time(play, rounds, resting)
    play.used.add(CLOCK.kind)  # Players read that time passed, even if only hidden characters rest.
    if any(play.characters[key].seen_as == secrecy.OPEN for key in resting):
        summary = f"The party rests for {units.span(rounds)}."
    elif rounds == 1 and not play.campaign.fight:
        summary = "The next round begins."
    else:
        summary = f"The clock moves on by {units.span(rounds)}."
    return Outcome(summary, dict(Advanced(rounds=rounds, clock=play.state(CLOCK, CLOCK.kind).rounds)))


@action("grant-downtime", "Grant downtime", group="growth", gm_only=True, form=choices.DowntimeForm)
def grant_downtime(play: Play, body: schemas.DowntimeBody) -> Outcome:
    players = [each.pk for each in play.player_characters(reading.SYSTEM)]
    chosen = _chosen(play, players if body.characters is None else body.characters)
    if not chosen:
        raise Refusal("nobody", "Pick at least one character.")
    play.put_all(SHEETS, {who.key: downtime.grant(play.table, who, body.days) for who in chosen})
    _, for_gm = secrecy.named_openly(play, [play.characters[who.key] for who in chosen])
    return Outcome(
        f"{play.member.user.name} grants {words.count(body.days, 'day')} of downtime.", for_gm=for_gm
    )


@action(
    "explosion",
    "Caught in the explosion",
    group="health",
    button="Deal the damage",
    lead="The caster has already taken it.",
    gm_only=True,
    form=choices.BlastForm,
)
def explosion(play: Play, body: schemas.BlastBody) -> Outcome:
    amount = amounts.settled(play, body.amount, "damage")
    caster = _settle_blast(play, body)
    if chosen := _chosen(play, body.characters):
        play.put_all(SHEETS, {who.key: wounds.wound(play.table, who, amount) for who in chosen})
        return Outcome(f"Those caught in the explosion take {amount} damage.")
    if caster is None:
        raise Refusal("nobody", "Pick at least one character.")
    # The cast may have been secret.
    return Outcome(f"{caster.name}’s explosion catches nobody else.", for_gm=True)


def _settle_blast(play: Play, body: schemas.BlastBody) -> Character | None:
    """Takes the explosion off its caster's sheet: the one named, or else the oldest of that damage."""
    for who, blast in reading.blasts(play):
        if blast.id == body.blast or (body.blast is None and blast.damage == body.amount):
            rest = tuple(each for each in who.sheet.blasts if each != blast)
            play.put(SHEETS, who.key, replace(who.sheet, blasts=rest))
            return who
    if body.blast is not None:
        raise Refusal("no-such-blast", "That explosion has already been settled.")
    return None


@action(
    "matrix",
    "Resistance matrix",
    group="rolls",
    result=like("Matrix", matrix.Contest, works=bool),
    button="Roll",
    rolls=True,
    odds=lambda play, body: matrix.matrix_odds(body.attack, body.defence),
    template="characters/cosmos/_pairs.html",
)
def consult_matrix(play: Play, body: schemas.MatrixBody) -> Outcome:
    result = matrix.consult(play.table, body.attack, body.defence)
    verdict = f"{body.attack} {'beats' if result.wins else 'fails against'} {body.defence}"
    summary = f"{play.member.user.name} rolls on the matrix: {verdict}."
    return Outcome(summary, {**asdict(result), "works": result.wins})
