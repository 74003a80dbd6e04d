"""The actions that turn cards face up: a check and a cast."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace

from campaign.errors import Forbidden
from campaign.web.answers import like
from characters.bridge import headlines
from characters.bridge.forms.casting import CastForm
from characters.bridge.forms.choices import CheckForm
from characters.bridge.schemas import CastBody, CheckBody
from characters.bridge.store import SHEETS
from characters.engine import secrecy
from characters.engine.action import Outcome, Quote, action
from characters.engine.play import Play
from characters.engine.world import World
from characters.sheets.effects import modifiers
from characters.sheets.effects.landing import Aim, Landing
from rulebook import words
from rulebook.bridge import casting, checks
from rulebook.bridge.health import objections_to_acting
from rulebook.bridge.sheet import Sheet
from rulebook.bridge.temple import Faith
from rulebook.bridge.vocabulary import Phrase, Vocabulary
from rulebook.modifiers import Modifiers
from rulebook.odds import Odds
from rulebook.parts import kinds
from rulebook.refusal import Refusal
from rulebook.running import Running
from rulebook.tape import Question, Roll
from spells.bridge import lore
from spells.entries import Entry

QUOTED = 200
CastResult = like(
    "BridgeCast",
    casting.Cast,
    verb=str,
    noun=str,
    far=bool,
    description=str,
    spell=int | None,
    real_deck=bool,
    blows=list[int],
    parts=list[str],
)


@dataclass(frozen=True)
class Caster:
    """What is pinned about the caster while an action waits. The deck isn't."""

    attributes: tuple[str, ...]
    faith: Faith
    vocabulary: Vocabulary


@dataclass(frozen=True)
class Declaration:
    """The spell being cast. `needed` is None until the GM has ruled."""

    phrase: Phrase
    saved: Entry | None
    needed: int | None


def objections(world: World, sheet: Sheet, *, by_gm: bool) -> Iterator[Refusal]:
    """Yields each reason why a character can't turn up cards."""
    yield from _objections_to_real_cards(world, sheet, by_gm)
    yield from objections_to_acting(sheet)


def _objections_to_real_cards(world: World, sheet: Sheet, by_gm: bool) -> Iterator[Refusal]:
    if sheet.deck.real and not by_gm and not world.campaign.shared_options.manual_rolls:
        yield Refusal(
            "no-manual-rolls",
            "This campaign doesn’t allow real cards. Edit the sheet to use the app’s deck, or ask the GM.",
        )


def _ready(play: Play) -> tuple[Sheet, Caster]:
    play.table.enforce(_objections_to_real_cards(play, play.sheet(SHEETS), play.by_gm))
    return _pinned(play)


def _pinned(play: Play) -> tuple[Sheet, Caster]:
    sheet = play.sheet(SHEETS)

    def find() -> Caster:
        known = lore.read(play.campaign.pk, sheet.patron)
        return Caster(sheet.attributes, known.faith(sheet.temple), known.vocabulary)

    caster = play.pin("caster", Caster, find)
    return replace(sheet, attributes=caster.attributes), caster


def _modifiers(play: Play) -> Modifiers:
    return modifiers.pinned(play, play.actor_key)


def _keep_deck(play: Play, after: Sheet) -> None:
    play.put(SHEETS, play.actor_key, replace(play.sheet(SHEETS), deck=after.deck))


def _check_odds(play: Play, body: CheckBody) -> Odds:
    sheet = play.sheet(SHEETS)
    play.table.enforce(objections(play, sheet, by_gm=play.by_gm))
    return checks.check_odds(
        play.options("bridge"), sheet, body.attribute, _modifiers(play), gm=play.member.is_gm
    )


@action(
    "check",
    "Check",
    group="rolls",
    result=like("BridgeCheck", checks.Check),
    button="Turn up a card",
    rolls=True,
    in_sight=True,
    effort=True,
    odds=_check_odds,
    form=CheckForm,
    headline=headlines.of_check,
)
def check(play: Play, body: CheckBody) -> Outcome:
    sheet, caster = _ready(play)
    attempt = f"{play.actor.name} checks {body.attribute.upper()}"
    play.intent = f"{attempt}."
    after, result = checks.check(
        play.table, play.options("bridge"), sheet, caster.faith, body.attribute, _modifiers(play)
    )
    _keep_deck(play, after)
    verdict = "a success" if result.works else "a failure"
    if result.critical:
        verdict = "a critical success"
    return Outcome(f"{attempt}: {verdict}.", asdict(result))


def _declared(play: Play, body: CastBody, vocabulary: Vocabulary) -> Declaration:
    if body.spell is None:
        return Declaration(vocabulary.phrase(body.verb, body.noun, body.far), None, body.needed)
    saved = play.spell(body.spell, "bridge")
    if saved.spell.archived:
        play.table.enforce([Refusal("archived", f"{saved.name} is archived. Describe the spell afresh.")])
    text = saved.text
    return Declaration(vocabulary.phrase(text.verb, text.noun, text.far), saved, body.needed or text.needed)


def _aims(play: Play, body: CastBody) -> list[Aim]:
    characters = play.targets(each.character for each in body.targets if each.character is not None)
    named = dict.fromkeys(each.name for each in body.targets if each.name)
    return [*(Aim.at(play, each) for each in characters), *map(Aim, named)] or [Aim.at(play, play.actor)]


def _land(play: Play, saved: Entry, aims: list[Aim]) -> Landing:
    spell = Running(
        name=saved.name,
        bearer=play.actor_key,
        system=SHEETS.kind,
        spell=saved.key,
        caster=play.actor_key,
        secret=secrecy.conceals(play),
        parts=kinds.as_cast(saved.rules.parts, 1),
        turns=saved.rules.turns,
    )
    landing = Landing(play, spell, play.table.last_serial)
    landing.land(aims)
    return landing


def _previewed(play: Play, body: CastBody) -> tuple[Sheet, Declaration]:
    sheet, caster = _ready(play)
    spell = _declared(play, body, caster.vocabulary)
    play.table.enforce(objections(play, sheet, by_gm=play.by_gm))
    return sheet, spell


def _cast_quote(play: Play, body: CastBody) -> Quote:
    _, spell = _previewed(play, body)
    if spell.needed is None:
        return Quote(
            f"Usually needs {casting.successes(spell.phrase.suggested)}", ["The GM has the last word."]
        )
    facts, parts = [str(spell.phrase)], spell.saved.rules.parts if spell.saved else ()
    if spell.saved and any(map(kinds.lasts, parts)):
        turns = spell.saved.rules.turns
        facts.append(words.count(turns, "turn") if turns else "until a rest")
    does = [kinds.worded(part, SHEETS.kind) for part in kinds.as_cast(parts, 1)]
    return Quote(f"Needs {casting.successes(spell.needed)}", facts, does=does)


def _cast_odds(play: Play, body: CastBody) -> Odds:
    sheet, spell = _previewed(play, body)
    needed = spell.needed or spell.phrase.suggested
    return casting.cast_odds(play.options("bridge"), sheet, needed, _modifiers(play), gm=play.member.is_gm)


def _cast_hints(play: Play, question: Question, rolls: Sequence[Roll]) -> dict[int, str]:
    if not play.states(SHEETS, [play.actor_key]):
        return {}
    sheet, _ = _pinned(play)
    return casting.ruling_hints(play.options("bridge"), sheet, _modifiers(play))


@action(
    "cast",
    "Cast a spell",
    group="spells",
    result=CastResult,
    rolls=True,
    in_sight=True,
    effort=True,
    quote=_cast_quote,
    odds=_cast_odds,
    hints=_cast_hints,
    form=CastForm,
    template="characters/bridge/_cast.html",
    headline=headlines.of_cast,
    heading=lambda asked: f"{asked.get('verb')} {asked.get('noun')}".title(),
    result_template="characters/bridge/_spell_result.html",
)
def cast(play: Play, body: CastBody) -> Outcome:
    options = play.options("bridge")
    if body.needed is not None and not casting.may_name_needed(options, gm=play.by_gm):
        raise Forbidden("In this campaign the GM sets the successes needed. Leave them out.", "gm-only")
    sheet, caster = _ready(play)
    spell = _declared(play, body, caster.vocabulary)

    attempt = f"{play.actor.name} casts {spell.saved.name if spell.saved else spell.phrase}"
    aims = _aims(play, body)
    if any(aim.key != play.actor_key for aim in aims):
        attempt += f" on {words.listed(aim.name for aim in aims)}"
    if wish := " ".join(body.description.split()):
        attempt += f" (“{wish}”)" if len(wish) <= QUOTED else f" (“{wish[:QUOTED]}…”)"
    if len(wish) > QUOTED:
        play.table.say(f"In full: “{body.description}”")
    play.intent = f"{attempt}."

    after, result = casting.cast(
        play.table, options, sheet, caster.faith, spell.phrase, spell.needed, _modifiers(play)
    )
    _keep_deck(play, after)
    declared = {
        "verb": spell.phrase.verb.key,
        "noun": spell.phrase.noun.key,
        "far": spell.phrase.far,
        "description": body.description,
        "spell": spell.saved.key if spell.saved else None,
        "real_deck": sheet.deck.real,
        "blows": [],
        "parts": [],
    }
    if result.works and spell.saved:
        landing = _land(play, spell.saved, aims)
        declared |= {"blows": [blow.id for blow in landing.blows], "parts": landing.lines}
    return Outcome(f"{attempt}: it {'works' if result.works else 'fails'}.", asdict(result) | declared)
