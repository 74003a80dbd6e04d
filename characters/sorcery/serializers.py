"""A Sorcery sheet as one member may read it. The API sends these shapes, and the pages draw them."""

from campaign.web.pagination import Json
from characters.engine.world import SECRET_SPELL, World
from characters.sorcery.offers import Offer
from characters.sorcery.store import NUMBERS
from rulebook.sorcery import effects, ledger, metamagic
from rulebook.sorcery.sheet import Effect, Hit, Purchase, Sheet


def show(world: World, state: Sheet) -> Json:
    held = state.concentration
    items = (*state.purchases, *state.effects, *state.hits, *([held] if held else []))
    world.spells(key for item in items if (key := vars(item)["spell"]))
    return {
        **{name: getattr(state, name) for name in NUMBERS},
        **{
            name: getattr(state, name) for name in ("level", "gp_total", "gp_spent", "gp_reserved", "gp_free")
        },
        "knocked_out": state.knocked_out,
        "free_picks": list(state.free_picks) if world.options("sorcery").sorcery_spellbook else [],
        "spellbook": [pk for key in state.spellbook if (pk := world.spell_id(key))],
        "metamagic": [
            {"spell": pk, "kind": each.kind, "rank": each.rank}
            for each in state.purchases
            if each.kind in metamagic.TERMS
            and each.rank == state.rank(each.kind, each.spell or "")  # type: ignore[arg-type]
            and (pk := world.spell_id(each.spell))
        ],
        "gimmicks": [{"id": g.id, "name": g.name, "gp": g.gp, "pp": g.pp} for g in state.bought("gimmick")],
        "concentrating": held and world.spell_id(held.spell),
        "effects": [{**effect(world, each), "spell": world.spell_id(each.spell)} for each in state.effects],
        "hits": hits(world, state.hits),
        "ledger": lines(world, state),
    }


def spell_name(world: World, key: str, as_cast: str) -> str:
    """A GM sees every spell, so their screen need not load those that are only running."""
    return as_cast if world.member.is_gm or world.sees_spell(key) else SECRET_SPELL


def effect(world: World, running: Effect) -> Json:
    caster, name = world.characters[running.caster], spell_name(world, running.spell, running.name)
    return {
        "id": running.id,
        "name": name,
        "caster": caster.pk if world.knows_of(caster) else None,
        "caster_name": world.name_of(running.caster),
        "stage": running.stage,
        "turns": running.turns,
        "remaining": effects.remaining(running),
        "concentration": running.held,
        "on": running.on,
        "area": running.area,
        "unwilling": running.unwilling,
        "strength": running.strength if name == running.name else "",
        "hp_per_turn": running.hp_per_turn if name == running.name else 0,
    }


def hits(world: World, rolled: tuple[Hit, ...]) -> list[Json]:
    return [
        {
            "id": hit.id,
            "name": hit.name,
            "kind": hit.kind,
            "amount": hit.amount,
            "character": world.characters[hit.target].pk,
            "character_name": world.characters[hit.target].name,
        }
        for hit in rolled
        if world.knows_of(world.characters[hit.target])
        and (world.member.is_gm or world.sees_spell(hit.spell))
    ]


def lines(world: World, state: Sheet) -> list[Json]:
    """The GP ledger, oldest first. `gp` is what a line added to the free GP, and `balance` what that left."""
    awards = [{"id": each.id, "kind": "award", "title": each.reason, "gp": each.gp} for each in state.awards]
    found: list[Json] = [*awards, *(purchase(world, each) for each in state.purchases)]
    found.sort(key=lambda line: line["id"])
    balance = 0
    for line in found:
        balance = line["balance"] = balance + line["gp"]
    return found


def purchase(world: World, bought: Purchase) -> Json:
    title, exception = bought.name, bought.exception
    if bought.spell and world.sees_spell(bought.spell):
        title = ledger.title(bought, {bought.spell: world.spells([bought.spell])[bought.spell].rules})
    elif bought.spell:
        title, exception = SECRET_SPELL if bought.kind == "spell" else f"{bought.name} for {SECRET_SPELL}", ""
    return {
        "id": bought.id,
        "kind": bought.kind,
        "title": title,
        "spell": world.spell_id(bought.spell),
        "gp": -bought.gp,
        "pick": bought.pick or None,
        "reserved": bool(bought.request),
        "exception": exception,
    }


def offer(found: Offer) -> Json:
    for_sale = found.status in ("new", "gimmick")
    why_not = found.cannot_learn if for_sale else found.cannot_cast
    return {
        "spell": found.entry.id,
        "name": found.entry.name,
        "status": found.status,
        "price": {"gp": found.price.gp, "pick": found.price.pick or None} if for_sale else None,
        "can_learn": found.learnable,
        "can_cast": not found.cannot_cast,
        "why_not": why_not and {"code": why_not.code, "message": why_not.message},
    }
