"""Asking for a spell, studying it, making it ready and forgetting it."""

from dataclasses import asdict, replace

from campaign.errors import Conflict
from characters.approvals import requests as asking
from characters.approvals.answers import Asked
from characters.cosmos import in_fights, reading
from characters.cosmos.forms.choices import ForgetForm, LearnForm, ReadyForm, SpellHeadedForm
from characters.cosmos.requests import LEARN, TERMS
from characters.cosmos.schemas import LearnBody, ReadyBody, SpellBody
from characters.cosmos.schools import people
from characters.engine.action import Outcome, Quote, action
from characters.engine.play import Play
from characters.engine.waiting import keeps_working
from characters.models import Request
from rulebook import words
from rulebook.cosmos import learning
from rulebook.cosmos.sheet import Sheet, levels
from rulebook.odds import Odds
from spells.entries import Entry


def _request(play: Play, body: LearnBody) -> tuple[Entry, learning.Terms]:
    entry, who = play.spell(body.spell, reading.SYSTEM), reading.actor(play)
    terms = learning.Terms(body.method, forget=reading.keys_of(play, body.forget), note=body.notebook)
    if body.method == "school" and body.teacher is not None:
        teacher = people.chosen_teacher(play, body.teacher)
        terms = replace(terms, instructor=teacher.level, teacher=teacher.character.key)
    elif body.method == "school":
        terms = replace(terms, instructor=body.instructor)
    learning.check_request(play.table, who, reading.book(play, who.sheet), entry.rules, terms)
    if play.actor.requests.filter(spell=entry.spell, kind=LEARN, status=Request.Status.PENDING).exists():
        raise Conflict("already-asked", f"{who.name} has already asked for {entry.name}.")
    return entry, terms


def _learn_quote(play: Play, body: LearnBody) -> Quote:
    entry, terms = _request(play, body)
    who, level = reading.actor(play), entry.rules.level
    facts = [entry.revision.tagline]
    if level > (who.sheet.magic or 0):
        facts.append("above your MAGIC, so success gives a weaker spell")
    if lacking := who.sheet.lacks(entry.rules):
        facts.append(f"casting it needs {words.listed(map(str, lacking))}")
    if terms.method == "known" or terms.note is not None:
        return Quote("No study", facts)
    return Quote(f"{play.options(reading.SYSTEM).in_words[terms.method]} a try", facts)


@action(
    "learn",
    "Learn a spell",
    group="growth",
    result=Asked,
    quote=_learn_quote,
    form=LearnForm,
    template="characters/cosmos/_learn.html",
)
def learn(play: Play, body: LearnBody) -> Outcome:
    entry, terms = _request(play, body)
    play.table.overruled.clear()  # Only a GM overrules, and approving checks it all again at once.
    stored = TERMS.dump_python(terms, mode="json")
    return asking.submit(play, reading.SYSTEM, LEARN, entry.name, entry=entry, terms=stored)


def _studied(play: Play, body: SpellBody) -> Entry:
    entry = play.spell(body.spell, reading.SYSTEM)
    learning.require_unknown(reading.actor(play), entry.rules)
    if entry.spell.is_draft:
        raise learning.unapproved(entry.rules)
    return entry


def _study_quote(play: Play, body: SpellBody) -> Quote:
    spell, who = _studied(play, body).rules, reading.actor(play)
    options, book = play.options(reading.SYSTEM), reading.book(play, who.sheet)
    play.table.enforce(learning.study_objections(options, who, book, spell, by_gm=play.by_gm))
    record = learning.course(who.sheet, spell)
    failures = [f"+{record.failures} for earlier failures"] if record.failures else []
    weaker = learning.weaker_only(who.sheet, spell, record.method)
    return Quote(options.in_words[record.method], [*failures, weaker] if weaker else failures)


def _study_odds(play: Play, body: SpellBody) -> Odds:
    return learning.study_odds(reading.actor(play), _studied(play, body).rules)


@action(
    "study",
    "Study",
    group="growth",
    effort=True,
    result=learning.Study,
    rolls=True,
    quote=_study_quote,
    odds=_study_odds,
    form=SpellHeadedForm,
)
@keeps_working
def study(play: Play, body: SpellBody) -> Outcome:
    entry, who = _studied(play, body), reading.roller(play)
    play.intent = f"{who.name} studies {entry.name}."
    book = reading.book(play, who.sheet, who.as_met.sheet)
    sheet, result = learning.study(
        play.table, play.options(reading.SYSTEM), who, book, entry.rules, by_gm=play.by_gm
    )
    reading.keep(play, sheet)
    if play.table.overruled and play.actor.owner_id:
        # No request was made, which is what otherwise lets a player read a secret spell.
        entry.spell.readers.add(play.actor.owner_id)
    ending = "learns it" if result.works else "fails"
    if result.notebook:
        ending = "finds a weaker spell"
    return Outcome(f"{who.name} studies {entry.name} and {ending}.", asdict(result))


def _readied(play: Play, body: ReadyBody) -> tuple[Sheet, learning.Readied]:
    who, keys = reading.actor(play), reading.keys_of(play, body.spells)
    book = {**reading.book(play, who.sheet), **{key: entry.rules for key, entry in play.spells(keys).items()}}
    return learning.ready(play.table, who, book, keys)


def _ready_quote(play: Play, body: ReadyBody) -> Quote:
    sheet, result = _readied(play, body)
    if result.rounds:
        in_fights.require_free_round(play)
    total = levels(sheet.ready, reading.book(play, sheet))
    return Quote(words.count(result.rounds, "round"), [f"{total} of {sheet.ready_limit} levels ready"])


@action(
    "ready",
    "Ready spells",
    group="spells",
    effort=True,
    result=learning.Readied,
    button="Make these ready",
    quote=_ready_quote,
    form=ReadyForm,
    in_sight=True,
)
def ready(play: Play, body: ReadyBody) -> Outcome:
    sheet, result = _readied(play, body)
    reading.keep(play, sheet)
    if result.rounds:
        in_fights.spend(play, in_fights.require_free_round(play), result.rounds)
    timed = result.rounds > 0 and reading.in_the_open(play)
    deed = f"takes {words.count(result.rounds, 'round')} to ready spells" if timed else "changes ready spells"
    return Outcome(f"{play.actor.name} {deed}.", asdict(result))


@action(
    "forget",
    "Forget",
    group="growth",
    lead="Getting it back means studying it again. Earlier failures still count.",
    form=ForgetForm,
)
def forget(play: Play, body: SpellBody) -> Outcome:
    entry, who = play.spell(body.spell, reading.SYSTEM), reading.actor(play)
    reading.keep(play, learning.forget(play.table, who, entry.rules))
    verb = "forgets" if entry.key in who.sheet.known else "gives up studying"
    return Outcome(f"{who.name} {verb} {entry.name}.")
