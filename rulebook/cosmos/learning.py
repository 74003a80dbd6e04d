"""Learning spells: permission to study, the study roll, forgetting, and making ready."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rulebook import words
from rulebook.cosmos import awakening, body, checks, downtime
from rulebook.cosmos.options import Options
from rulebook.cosmos.party import Character
from rulebook.cosmos.sheet import Method, Note, Record, Sheet, levels
from rulebook.cosmos.spell import Book, Spell
from rulebook.names import identity
from rulebook.odds import Odds, chance
from rulebook.refusal import Refusal
from rulebook.table import Table

RULE = "cosmos#learning"


@dataclass(frozen=True)
class Terms:
    """How a spell is to be learned. The spells to `forget` go only once it is.

    `edu_save` lets an inventor save against EDU for a missing skill. `note` is the notebook entry that the
    spell writes up, which makes it known without study. `teacher` is the key of whoever gave `instructor`.
    """

    method: Method = "school"
    instructor: int = 0
    forget: tuple[str, ...] = ()
    edu_save: bool = True
    note: int | None = None
    teacher: str = ""


@dataclass(frozen=True)
class Study:
    """A study's result. `notebook` is the entry made when an invention was above the medium's level."""

    works: bool
    total: int
    days: int
    notebook: int | None = None


@dataclass(frozen=True)
class Readied:
    rounds: int


def learn_objections(who: Character, book: Book, spell: Spell, terms: Terms) -> Iterator[Refusal]:
    sheet = who.sheet
    if not sheet.magic:
        way_out = "The ritual or a school comes first." if sheet.magic is None else "The GM awards it."
        has = awakening.rank(sheet.magic)
        yield Refusal("needs-magic", f"Learning a spell needs MAGIC-1; {who.name} has {has}. {way_out}")
        return
    if spell.level > sheet.magic:
        if terms.method == "invention" and terms.note is None:
            return
        needs = f"{spell.name} is level {spell.level} and needs MAGIC-{spell.level}"
        yield Refusal("level-above-magic", f"{needs}; {who.name} has MAGIC-{sheet.magic}.")
    highest = 0 if terms.note is None else awakening.noted(sheet, terms.note).level
    if 0 < highest < spell.level:
        yield Refusal("level-above-note", f"That invention gave a spell of level {highest} at most.")
    kept = tuple(key for key in sheet.known if key not in terms.forget)
    if (over := levels(kept, book) + spell.level - sheet.known_limit) > 0:
        limit = f"{who.name} can know {words.count(sheet.known_limit, 'level')} of spells."
        way_out = f"Forget {words.count(over, 'level')} more to make room for {spell.name}."
        yield Refusal("no-room", f"{limit} {way_out}")


def weaker_only(sheet: Sheet, spell: Spell, method: Method) -> str:
    """Returns a sentence on what inventing a spell above the medium's MAGIC gives, or "" for any other study."""
    if method != "invention" or not spell.level > (sheet.magic or 0) > 0:
        return ""
    above = f"Level {spell.level} is above {awakening.rank(sheet.magic)}"
    return f"{above}, so success gives only a weaker spell, of level {sheet.magic} at most."


def weaker_form_of(name: str) -> str:
    return f"A weaker form of {name}"


def require_unknown(who: Character, spell: Spell) -> None:
    if who.sheet.record(spell.key).known:
        raise Refusal("already-known", f"{who.name} already knows {spell.name}.")


def unapproved(spell: Spell) -> Refusal:
    return Refusal("not-approved", f"The GM must approve {spell.name} before study starts. Ask to learn it.")


def check_request(table: Table, who: Character, book: Book, spell: Spell, terms: Terms) -> None:
    """Refuses a request that the GM could not approve as it stands."""
    require_unknown(who, spell)
    if set(terms.forget) - set(who.sheet.known):
        raise Refusal("not-known", f"Only spells that {who.name} knows can be forgotten.")
    table.enforce(learn_objections(who, book, spell, terms))


def approve(table: Table, options: Options, who: Character, book: Book, spell: Spell, terms: Terms) -> Sheet:
    """Gives the medium what the GM approved: the spell itself, or permission to study it."""
    terms = replace(terms, forget=tuple(key for key in who.sheet.known if key in terms.forget))
    check_request(table, who, book, spell, terms)
    if terms.note is not None:
        who = who.having(awakening.drop_note(who.sheet, terms.note))
    if terms.method == "known" or terms.note is not None:
        return _know(table, who, book, spell, terms.forget)
    text = f"{who.name} may study {spell.name}, at {options.in_words[terms.method]} a try."
    table.say(text, RULE, about=[who.key, spell.key])
    if warning := weaker_only(who.sheet, spell, terms.method):
        table.say(warning, RULE, about=[who.key, spell.key])
    record = replace(
        who.sheet.record(spell.key),
        standing="studying",
        method=terms.method,
        instructor=terms.instructor if terms.method == "school" else 0,
        edu_save=terms.edu_save,
        forget=terms.forget,
    )
    return who.sheet.with_record(record)


def days_lacking(options: Options, sheet: Sheet) -> int:
    """Returns the days that the medium lacks for one try at each spell that they have leave to study."""
    needed = sum(options.study_days(record.method) for record in sheet.studying)
    return max(0, needed - sheet.downtime - sheet.shared_days)


def study_objections(
    options: Options, who: Character, book: Book, spell: Spell, *, by_gm: bool = False
) -> Iterator[Refusal]:
    record = course(who.sheet, spell)
    if who.sheet.record(spell.key).standing != "studying":
        yield unapproved(spell)
    yield from learn_objections(who, book, spell, Terms(record.method, forget=record.forget))
    days = options.study_days(record.method)
    yield from downtime.objections(who, days, by_gm=by_gm, shared=who.sheet.shared_days)


def study(
    table: Table, options: Options, who: Character, book: Book, spell: Spell, *, by_gm: bool = False
) -> tuple[Sheet, Study]:
    met = who.as_met
    require_unknown(who, spell)
    table.enforce(study_objections(options, met, book, spell, by_gm=by_gm))
    terms, about = course(met.sheet, spell), [who.key, spell.key]
    days, magic = options.study_days(terms.method), met.sheet.magic or 0
    roll = _study_roll(table, met, spell)
    record = course(who.sheet, spell)
    sheet = downtime.spend(who.sheet, days, shared=who.sheet.shared_days)
    result = Study(roll.works, roll.total, days)
    if not roll.works:
        spent = "1 day is" if days == 1 else f"{days} days are"
        table.say(f"{spent} spent, and the failure adds 1 to the next try.", RULE, about=about)
        return sheet.with_record(replace(record, failures=record.failures + 1)), result
    if weaker_only(met.sheet, spell, terms.method):
        note = Note(table.serial(), weaker_form_of(spell.name), magic)
        text = f"The work yields a weaker spell, of level {magic} at most, to be written up."
        table.say(text, RULE, about=about)
        sheet = replace(sheet.with_record(_closed(record)), notebook=(*sheet.notebook, note))
        return sheet, replace(result, notebook=note.id)
    if terms.method == "invention" and terms.edu_save:
        sheet = _save_for_skills(table, who.having(sheet), spell)
    return _know(table, who.having(sheet), book, spell, terms.forget), result


def study_odds(who: Character, spell: Spell) -> Odds:
    return Odds.of(chance(lambda table: _study_roll(table, who, spell).works))


def course(sheet: Sheet, spell: Spell) -> Record:
    """Returns the approved study. One that the GM forces without approval counts as a school's."""
    record = sheet.record(spell.key)
    return record if record.standing == "studying" else replace(record, standing="studying", method="school")


def _closed(record: Record) -> Record:
    return Record(record.spell, failures=record.failures, waived=record.waived, locked=record.locked)


def _study_roll(table: Table, who: Character, spell: Spell) -> checks.Check:
    record, magic = course(who.sheet, spell), who.sheet.magic or 0
    bonuses = (
        ("MAGIC", magic),
        ("levels below MAGIC", max(0, magic - spell.level)),
        ("failures", record.failures),
        ("Instructor", record.instructor),
    )
    return checks.roll_ten(table, who, "study", "Study", *bonuses, rule=RULE)


def _save_for_skills(table: Table, who: Character, spell: Spell) -> Sheet:
    sheet, met = who.sheet, who.as_met
    for skill in met.sheet.lacks(spell):
        passed = checks.edu_save(table, met).works
        if passed:
            record = sheet.record(spell.key)
            sheet = sheet.with_record(replace(record, waived=(*record.waived, skill.name)))
        text = f"{skill} is {'waived for' if passed else 'still needed to cast'} {spell.name}."
        table.say(text, RULE, about=[who.key, spell.key])
    return sheet


def _know(table: Table, who: Character, book: Book, spell: Spell, forgotten: Iterable[str]) -> Sheet:
    for key in forgotten:
        if key in who.sheet.known:
            who = who.having(forget(table, who, book[key]))
    table.say(f"{who.name} knows {spell.name}.", RULE, about=[who.key, spell.key])
    return who.sheet.with_record(replace(_closed(who.sheet.record(spell.key)), standing="known"))


def forget(table: Table, who: Character, spell: Spell) -> Sheet:
    """Forgets a known spell, or gives up studying one."""
    record = who.sheet.record(spell.key)
    if record.standing == "unknown":
        raise Refusal("not-known", f"{who.name} neither knows nor studies {spell.name}.")
    verb = "forgets" if record.known else "gives up studying"
    table.say(f"{who.name} {verb} {spell.name}.", RULE, about=[who.key, spell.key])
    return who.sheet.with_record(_closed(record))


def waive(sheet: Sheet, spell: Spell, skills: Iterable[str]) -> Sheet:
    """Sets which of a spell's associated skills the GM lets this medium do without."""
    needed = {skill.key: skill.name for skill in spell.skills}
    names = dict.fromkeys(identity(name) for name in skills)
    if strangers := [name for name in names if name not in needed]:
        raise Refusal("no-such-skill", f"{spell.name} doesn’t need “{strangers[0]}”.")
    return sheet.with_record(replace(sheet.record(spell.key), waived=tuple(needed[name] for name in names)))


def ready_objections(who: Character, book: Book, spells: tuple[str, ...]) -> Iterator[Refusal]:
    """Yields why these spells can't be the ready ones. Dropping spells is allowed even if too many remain."""
    yield from body.acting_objections(who)
    total, limit = levels(spells, book), who.sheet.ready_limit
    if total > limit and not set(spells) <= set(who.sheet.ready):
        reason = f"That is {total} levels, and INT {limit} keeps {limit} ready."
        yield Refusal("too-many-ready", f"{reason} Drop {words.count(total - limit, 'level')}.")


def ready(table: Table, who: Character, book: Book, spells: Iterable[str]) -> tuple[Sheet, Readied]:
    """Makes exactly these spells ready."""
    sheet, wanted = who.sheet, tuple(dict.fromkeys(spells))
    if unknown := [key for key in wanted if key not in sheet.known]:
        raise Refusal("not-known", f"{who.name} doesn’t know {book[unknown[0]].name}. Learn it first.")
    table.enforce(ready_objections(who, book, wanted))
    for key in sheet.known:
        if (key in wanted) == (key in who.sheet.ready):
            continue
        sheet = sheet.with_record(replace(sheet.record(key), standing="ready" if key in wanted else "known"))
        change = f"is ready after {words.count(book[key].level, 'round')}" if key in wanted else "is dropped"
        table.say(f"{book[key].name} {change}.", "cosmos#limits", about=[who.key, key])
    return sheet, Readied(levels(tuple(key for key in wanted if key not in who.sheet.ready), book))
