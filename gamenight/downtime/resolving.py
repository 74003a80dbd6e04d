"""Resolving a downtime: the clock, the rest, and then each character's steps, all in one event."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from characters.cosmos import reading
from characters.cosmos.actions.campaign import pass_time
from characters.cosmos.store import SHEETS
from characters.engine import journal, secrecy
from characters.engine.play import Play
from characters.engine.systems import all_systems
from characters.models import Character
from characters.plans import steps as plan_steps
from characters.plans.sandbox import Sandbox
from characters.sheets.effects import running
from gamenight.downtime import tasks
from gamenight.downtime.steps import AWAKEN, Step
from gamenight.downtime.store import LINE_UPS, Account, TakenStep, Try
from rulebook import limits, words
from rulebook.cosmos import awakening, schedule, units
from rulebook.cosmos.schedule import Task
from rulebook.refusal import Refusal


def spend(play: Play, characters: Sequence[Character], days: int) -> list[Account]:
    """Passes the days for these characters, and returns an account for each."""
    keys, options = [each.key for each in characters], play.options(reading.SYSTEM)
    stores = [all_systems()[name].store for name in play.campaign.games]
    before = {store: play.states(store, keys) for store in stores}
    _rest(play, characters, days)
    accounts = []
    for character in characters:
        account = Account(character.key)
        for store, sheets in before.items():
            lines = store.describe(
                play, sheets.get(character.key), play.states(store, keys).get(character.key)
            )
            open_lines = (line.text for line in lines if not (line.secret or line.about))
            account = replace(account, recovery=(*account.recovery, *open_lines))
        if sheet := before.get(SHEETS, {}).get(character.key):
            first_day = 0 if sheet.dead else schedule.days_unconscious(options, sheet, days)
            taken = _take_steps(play, character, first_day, days)
            account = replace(account, days_unconscious=first_day, steps=taken)
        accounts.append(account)
    return accounts


def _rest(play: Play, characters: Sequence[Character], days: int) -> None:
    keys = [each.key for each in characters]
    running.end(play, lambda each: tasks.ends_with_rest(each, keys))
    lasting = running.everything(play)
    running.keep(play, lasting, [each for each in lasting if not tasks.ends_with_rest(each, keys)])
    pass_time(play, days * units.DAY, keys)
    for character in characters:
        for system in (all_systems()[name] for name in play.systems_of(character) if name != reading.SYSTEM):
            play.put(
                system.store, character.key, system.whole(play.table, play.sheet(system.store, character.key))
            )


def _take_steps(play: Play, character: Character, first_day: int, days: int) -> tuple[TakenStep, ...]:
    steps = play.state(LINE_UPS, character.key).steps
    if not steps:
        return ()
    sandbox = Sandbox(play, play.table, character, plan_steps.spell_keys(steps))
    journal.require_no_question(sandbox)
    # The steps are the player's, so what they ask for waits. Only the calendar limits their days.
    sandbox.by_gm, sandbox.rolling = False, True
    granted = sandbox.sheet(SHEETS).downtime
    calendar, taken = schedule.free_from(first_day), []
    for step, (ready, task) in zip(steps, list(tasks.of_steps(sandbox, steps)), strict=True):
        reading.keep(sandbox, replace(sandbox.sheet(SHEETS), downtime=limits.AMOUNT))
        first_line = len(play.table.steps)
        if isinstance(task, Refusal):
            done = TakenStep(step, passed_over=task.message)
        else:
            done = replace(_take(sandbox, ready, task, schedule.start(calendar, task.kind), days), step=step)
            for each in done.tries:
                calendar = schedule.booked(calendar, task.kind, each.start + each.days)
        named = {key for line in play.table.steps[first_line:] for key in line.about} | {step.spell}
        taken.append(replace(done, spells=tuple(sorted(play.spells(named - {"", character.key})))))
        _sign_lines(play, character, step, first_line)
    reading.keep(sandbox, replace(sandbox.sheet(SHEETS), downtime=granted, shared_days=0))
    sandbox.hand_to(play)
    play.mentioned |= sandbox.mentioned
    return tuple(taken)


def _take(sandbox: Sandbox, step: Step, task: Task, day: int, days: int) -> TakenStep:
    """Tries a step from this day on, as often as it asks for and the days allow."""
    table, tries = sandbox.table, []
    try:
        if step.declared.quote:
            step.declared.quote(sandbox, sandbox.body_of(step))
    except Refusal as refusal:
        return TakenStep(step, passed_over=refusal.reported().message)
    while day + task.days <= days:
        if step.action == AWAKEN:
            step = step.with_body(days=min(task.tries or awakening.SCHOOL_DAYS, days - day))
        first_line = len(table.steps)
        outcome = sandbox.perform(step)
        working = tuple(line.text for line in table.steps[first_line:] if not line.secret)
        tries.append(Try(day, outcome.result["days"], outcome.result["works"], outcome.summary, working))
        table.say(f"{days_in_words(day, day + tries[-1].days)}: {outcome.summary}", "cosmos#downtime")
        day += tries[-1].days
        if tries[-1].works or not step.repeat:
            break
    return TakenStep(step, tuple(tries), "" if tries else tasks.NO_DAYS)


def _sign_lines(play: Play, character: Character, step: Step, first_line: int) -> None:
    """Names the character and the spell in each of a step's lines, so that a secret one takes its lines with it."""
    about = [character.key, *filter(None, [step.spell])]
    names = [character.name, *(entry.name for entry in play.spells(about[1:]).values())]
    play.mentioned.update(about)
    lines = play.table.steps
    for place, line in enumerate(lines[first_line:], first_line):
        heading = "".join(f"{name} · " for name in names if name not in line.text)
        lines[place] = replace(line, text=heading + line.text, about=(*line.about, *about), plain="")


def days_in_words(start: int, end: int) -> str:
    """Words the days after `start` of them have passed, and up to the `end`th."""
    return f"Day {end:,}" if end == start + 1 else f"Days {start + 1:,}–{end:,}"


def public_results(play: Play, accounts: Sequence[Account]) -> Iterator[dict[str, Any]]:
    """Yields what came of each step that was tried, where every player may know of it."""
    for account in (each for each in accounts if play.characters[each.character].seen_as == secrecy.OPEN):
        for taken in (each for each in account.steps if each.tries):
            spell, count = taken.step.spell, len(taken.tries)
            if spell and play.spells([spell])[spell].spell.secret:
                continue
            summary = taken.tries[-1].summary
            yield {
                "character": account.character,
                "action": taken.step.action,
                **({"spell": spell} if spell else {}),
                "tries": count,
                "works": taken.works,
                "summary": summary
                if count == 1
                else f"{summary.removesuffix('.')}, after {words.count(count, 'try', 'tries')}.",
            }
