"""Spending GP and picks. Each quote makes the very purchase that its action would, and reads off the price."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from django.utils.text import capfirst

from campaign.models import new_key
from campaign.web.answers import Answer
from characters.approvals import requests
from characters.approvals.answers import Asked
from characters.engine.action import Outcome, Quote, action
from characters.engine.play import Play
from characters.engine.world import World
from characters.models import Character
from characters.sorcery import offers, permanent, schemas
from characters.sorcery.forms import choices
from characters.sorcery.store import SHEETS
from rulebook import words
from rulebook.refusal import first
from rulebook.sorcery import gimmicks, ledger, levels, metamagic, spellbook
from rulebook.sorcery.sheet import PICKS_PER_LEVEL, Purchase, Sheet
from rulebook.sorcery.spell import TOP_LEVEL, Spell
from spells.entries import Entry


class Bought(Answer):
    purchase: int
    gp_spent: int


class LevelBought(Bought):
    level: int


class Refunded(Answer):
    gp_refunded: int


def listed_as(world: World, name: str) -> Spell | None:
    """Returns the rules of the approved spell or gimmick with this name, if there is one."""
    entry = world.listed("sorcery", [name])[name]
    return entry.rules if entry else None


def castable(play: Play, spell_id: int, sheet: Sheet) -> Entry:
    entry = play.spell(spell_id, "sorcery")
    if refusal := first(offers.unlisted(sheet, entry)):
        raise refusal
    return entry


def _with_level(play: Play, body: schemas.BuyLevel) -> Sheet:
    sheet = play.sheet(SHEETS)
    level = min(sheet.level + 1, TOP_LEVEL) if body.level is None else body.level
    return levels.buy(play.table, sheet, level)


def _with_spell(play: Play, body: schemas.Learn) -> Sheet:
    spell = play.spell(body.spell, "sorcery").rules
    return spellbook.ask(play.table, play.options("sorcery"), play.sheet(SHEETS), spell, body.pay, new_key())


def _with_metamagic(play: Play, body: schemas.BuyMetamagic) -> Sheet:
    sheet = play.sheet(SHEETS)
    spell = castable(play, body.spell, sheet).rules
    return metamagic.buy(play.table, play.options("sorcery"), sheet, spell, body.kind, body.rank)


def _with_gimmick(play: Play, body: schemas.BuyGimmick) -> Sheet:
    options, listed = play.options("sorcery"), listed_as(play, body.name)
    return gimmicks.buy(play.table, options, play.sheet(SHEETS), body.name, body.gp, body.pp, listed)


def _keep(play: Play, sheet: Sheet) -> tuple[Purchase, dict[str, int]]:
    """Stores a purchase. Returns it, and the action's result."""
    before, bought = play.sheet(SHEETS), sheet.purchases[-1]
    play.put(SHEETS, play.actor_key, sheet)
    return bought, dict(Bought(purchase=bought.id, gp_spent=before.gp_free - sheet.gp_free))


def _quoting(buy: Callable[[Play, Any], Sheet]) -> Callable[[Play, Any], Quote]:
    def quote(play: Play, body: Any) -> Quote:
        before, after = play.sheet(SHEETS), buy(play, body)
        bought, facts = after.purchases[-1], [f"Leaves {after.gp_free} GP free"]
        if bought.kind == "level" and play.options("sorcery").sorcery_spellbook:
            facts.append(f"gives {words.count(PICKS_PER_LEVEL * (after.level - before.level), 'free pick')}")
        if bought.kind in metamagic.TERMS:
            terms = metamagic.TERMS[bought.kind]  # type: ignore[index]
            use = f"{terms.pp} PP per {terms.per}" if terms.pp else "no PP to use"
            facts = [terms.effect, use, f"leaves {after.gp_free} GP free"]
        if bought.request and not play.by_gm:
            facts.append("reserved until the GM answers")
        price = f"A level {bought.pick} pick" if bought.pick else f"{before.gp_free - after.gp_free} GP"
        return Quote(price, facts)

    return quote


@action(
    "buy-level",
    "Buy a level",
    group="growth",
    result=LevelBought,
    button="Buy",
    quote=_quoting(_with_level),
    form=choices.LevelForm,
)
def buy_level(play: Play, body: schemas.BuyLevel) -> Outcome:
    bought, result = _keep(play, _with_level(play, body))
    return Outcome(
        f"{play.actor.name} reaches {bought.name}.", dict(LevelBought(**result, level=bought.rank))
    )


@action(
    "learn",
    "Learn a spell",
    group="growth",
    result=Asked,
    quote=_quoting(_with_spell),
    form=choices.LearnForm,
    template="characters/sorcery/_learn.html",
)
def learn(play: Play, body: schemas.Learn) -> Outcome:
    entry = play.spell(body.spell, "sorcery")
    bought, _ = _keep(play, _with_spell(play, body))
    terms = {"pay": "pick" if bought.pick else "gp", "gp": bought.gp, "pick": bought.pick}
    key = bought.request or ""
    return requests.submit(
        play, "sorcery", "spell", entry.name, key=key, entry=entry, terms=terms, reason=body.reason
    )


@action(
    "buy-metamagic",
    "Buy metamagic",
    group="growth",
    result=Bought,
    button="Buy",
    quote=_quoting(_with_metamagic),
    form=choices.MetamagicForm,
)
def buy_metamagic(play: Play, body: schemas.BuyMetamagic) -> Outcome:
    bought, result = _keep(play, _with_metamagic(play, body))
    spell = play.spell(body.spell, "sorcery")
    return Outcome(f"{play.actor.name} buys {bought.name} for {spell.name}.", result)


@action(
    "buy-gimmick",
    "Buy a gimmick",
    group="growth",
    result=Bought,
    button="Buy",
    lead="An ordinary gimmick needs no Sorcery and no approval.",
    quote=_quoting(_with_gimmick),
)
def buy_gimmick(play: Play, body: schemas.BuyGimmick) -> Outcome:
    bought, result = _keep(play, _with_gimmick(play, body))
    if entry := play.listed("sorcery", [body.name])[body.name]:
        play.used.add(entry.key)
    return Outcome(f"{play.actor.name} buys {bought.name}.", result)


def _refunded(play: Play, body: schemas.Refund) -> tuple[Sheet, str]:
    sheet = play.sheet(SHEETS)
    known = play.spells(each.spell for each in sheet.purchases if each.spell)
    spells = {key: entry.rules for key, entry in known.items()}
    purchase = ledger.find(sheet, body.purchase)
    if purchase.spell:
        play.used.add(purchase.spell)
    permanent.use_entry(play, sheet, purchase)
    return ledger.refund(play.table, sheet, purchase.id, spells), ledger.title(purchase, spells)


def quote_refund(play: Play, body: schemas.Refund) -> Quote:
    before = play.sheet(SHEETS)
    after, title = _refunded(play, body)
    picks = Counter(after.free_picks) - Counter(before.free_picks)
    back = [
        f"a level {level} pick" if count == 1 else f"{count} level {level} picks"
        for level, count in picks.items()
    ]
    if (gp := after.gp_free - before.gp_free) or not back:
        back.insert(0, f"{gp} GP")
    facts = [f"Removes {title}"]
    if dependents := len(before.purchases) - len(after.purchases) - 1:
        facts.append(f"and {dependents} more that {'depends' if dependents == 1 else 'depend'} on it")
    return Quote(capfirst(f"{words.listed(back)} back"), facts)


@action(
    "refund",
    "Remove a purchase",
    group="growth",
    result=Refunded,
    button="Remove and refund",
    gm_only=True,
    direct=True,
    while_waiting=True,
    quote=quote_refund,
)
def refund(play: Play, body: schemas.Refund) -> Outcome:
    before = play.sheet(SHEETS)
    after, title = _refunded(play, body)
    play.put(SHEETS, play.actor_key, after)
    return Outcome(
        f"{play.member.user.name} removes {title} from {play.actor.name}’s sheet.",
        dict(Refunded(gp_refunded=after.gp_free - before.gp_free)),
        for_gm=play.actor.visibility != Character.Visibility.OPEN,
    )
