"""A medium's career apart from spells: awakening, undisciplined magic, MAGIC, a school, and raising FOR."""

from dataclasses import asdict, replace
from functools import partial

from campaign.membership import access
from campaign.web.answers import like
from characters.approvals import requests as asking
from characters.approvals.answers import Asked
from characters.cosmos import in_fights, reading, schemas
from characters.cosmos.forms import choices
from characters.cosmos.requests import DOWNTIME, MAGIC, Downtime, Magic
from characters.cosmos.schools import people
from characters.engine.action import Outcome, Quote, action
from characters.engine.play import Play
from characters.engine.waiting import keeps_working
from rulebook import words
from rulebook.cosmos import awakening, training
from rulebook.cosmos.downtime import Attempt
from rulebook.odds import Odds
from spells.cosmos import schools

_request_action = partial(action, group="growth", result=Asked, template="characters/cosmos/_asking.html")


def _days_quote(play: Play, body: schemas.RitualBody | schemas.AwakenBody) -> Quote:
    play.table.enforce(awakening.objections(reading.actor(play), body.days, by_gm=play.by_gm))
    return Quote(f"Up to {words.count(body.days, 'day')}" if body.days > 1 else "1 day")


def _awaken_quote(play: Play, body: schemas.AwakenBody) -> Quote:
    school = people.school_to_join(play, body.teacher, body.school)
    return replace(_days_quote(play, body), facts=[f"awakening joins {school.name}"] if school else [])


@action(
    "ritual",
    "The ritual",
    group="growth",
    effort=True,
    result=like("Ritual", awakening.Ritual, note=str),
    button="Begin",
    lead="A save against FOR each day, and one failure ends it. Failing can also cost a point of SOC.",
    rolls=True,
    quote=_days_quote,
    odds=lambda play, body: awakening.ritual_odds(reading.actor(play), body.days),
    form=choices.RitualForm,
)
@keeps_working
def ritual(play: Play, body: schemas.RitualBody) -> Outcome:
    if body.days != awakening.RITUAL_DAYS and not play.by_gm:
        access.require_gm(play.member, "change the ritual’s length")
    sheet, result = awakening.ritual(play.table, reading.roller(play), body.days, by_gm=play.by_gm)
    reading.keep(play, sheet)
    ending = "comes through the ritual a medium" if result.works else "tries the ritual and fails"
    return Outcome(f"{play.actor.name} {ending}.", {**asdict(result), "note": body.reason})


@action(
    "awaken",
    "Awaken in a school",
    group="growth",
    effort=True,
    result=Attempt,
    button="Begin",
    lead="Each day you try for three saves against FOR in a row.",
    rolls=True,
    quote=_awaken_quote,
    odds=lambda play, body: awakening.awaken_odds(reading.actor(play), body.days),
    form=choices.AwakenForm,
)
@keeps_working
def awaken(play: Play, body: schemas.AwakenBody) -> Outcome:
    school = people.school_to_join(play, body.teacher, body.school)
    sheet, result = awakening.awaken(play.table, reading.roller(play), body.days, by_gm=play.by_gm)
    if school and result.works:
        sheet = replace(sheet, school=school.name, color=sheet.color or school.color)
    reading.keep(play, sheet)
    ending = "and awakens as a medium" if result.works else "without awakening"
    days = words.count(result.days, "day")
    return Outcome(f"{play.actor.name} spends {days} in a school {ending}.", asdict(result))


def _improvise_quote(play: Play, body: schemas.ImproviseBody) -> Quote:
    in_fights.require_free_round(play)
    play.table.enforce(awakening.improvise_objections(reading.actor(play)))
    return Quote("1 FOR")


@action(
    "improvise",
    "Undisciplined spell",
    group="spells",
    effort=True,
    result=awakening.Improvised,
    button="Try it",
    rolls=True,
    quote=_improvise_quote,
    odds=lambda play, body: awakening.improvise_odds(reading.actor(play), edu=body.edu, skill=body.skill),
    form=choices.ImproviseForm,
    in_sight=True,
)
@keeps_working
def improvise(play: Play, body: schemas.ImproviseBody) -> Outcome:
    began, who = in_fights.require_free_round(play), reading.roller(play)
    sheet, result = awakening.improvise(play.table, who, body.description, edu=body.edu, skill=body.skill)
    reading.keep(play, sheet)
    in_fights.spend(play, began)
    what = f"“{body.description}”" if body.description else "an undisciplined spell"
    return Outcome(f"{who.name} tries {what}: it {'works' if result.works else 'fails'}.", asdict(result))


@action("drop-note", "Drop from the notebook", group="growth", button="Drop it", form=choices.NoteForm)
def drop_note(play: Play, body: schemas.NoteBody) -> Outcome:
    reading.keep(play, awakening.drop_note(reading.actor(play).sheet, body.notebook))
    return Outcome(f"{play.actor.name} drops a spell from the notebook.")


@_request_action("raise-magic", "Raise MAGIC", form=choices.MagicForm)
def ask_magic(play: Play, body: schemas.MagicBody) -> Outcome:
    amount = awakening.next_magic(reading.actor(play).sheet) if body.level is None else body.level
    title = Magic().title(play, amount)
    return asking.submit(play, reading.SYSTEM, MAGIC, title, amount=amount, reason=body.reason)


@_request_action("ask-downtime", "Days of downtime", form=choices.AskDaysForm)
def ask_downtime(play: Play, body: schemas.AskDowntimeBody) -> Outcome:
    title = Downtime().title(play, body.days)
    return asking.submit(play, reading.SYSTEM, DOWNTIME, title, amount=body.days, reason=body.reason)


@action("found-school", "Found a school", group="growth", button="Found it")
def found_school(play: Play, body: schemas.FoundBody) -> Outcome:
    reading.keep(play, awakening.found_school(play.table, reading.actor(play), body.name, body.color))
    schools.require_free_name(play.campaign.pk, body.name)
    return Outcome(f"{play.actor.name} founds the school {body.name}.")


def _instructor(play: Play, body: schemas.TrainBody) -> int:
    return body.instructor if body.teacher is None else people.chosen_teacher(play, body.teacher).level


def _train_quote(play: Play, body: schemas.TrainBody) -> Quote:
    options, who = play.options(reading.SYSTEM), reading.actor(play)
    play.table.enforce(training.objections(options, who, by_gm=play.by_gm))
    facts = [f"FOR {who.sheet.for_max} → {who.sheet.for_max + 1}"]
    if failures := training.failures(who.sheet):
        facts.append(f"+{failures} for earlier failures")
    if who.sheet.uses:
        facts.append(f"+{who.sheet.uses} for casts that worked")
    return Quote(options.in_words["training"], facts)


def _train_odds(play: Play, body: schemas.TrainBody) -> Odds:
    return training.train_odds(play.options(reading.SYSTEM), reading.actor(play), _instructor(play, body))


@action(
    "train",
    "Raise FOR",
    group="growth",
    effort=True,
    result=Attempt,
    button="Train",
    rolls=True,
    quote=_train_quote,
    odds=_train_odds,
    form=choices.TaughtForm,
)
@keeps_working
def train(play: Play, body: schemas.TrainBody) -> Outcome:
    options, who = play.options(reading.SYSTEM), reading.roller(play)
    sheet, result = training.train(play.table, options, who, _instructor(play, body), by_gm=play.by_gm)
    reading.keep(play, sheet)
    ending = "rises" if result.works else "stays as it was"
    return Outcome(f"{who.name} trains, and FOR {ending}.", asdict(result))
