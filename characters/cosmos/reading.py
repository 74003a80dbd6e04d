"""Gives Cosmos's rules what they work on: characters, spell books and effects, found from keys and ids."""

from collections.abc import Iterable
from dataclasses import replace

from django.db.models import Q

from characters.cosmos import models
from characters.cosmos.store import SHEETS, spell_keys
from characters.engine.play import Play
from characters.engine.world import World
from characters.sheets.effects import modifiers
from characters.sheets.effects import running as effects
from characters.sheets.effects.showing import Shown
from rulebook.cosmos.party import Character, Party, not_running
from rulebook.cosmos.sheet import Blast, Sheet
from rulebook.cosmos.spell import Book
from rulebook.modifiers import NONE
from rulebook.running import Running

SYSTEM = "cosmos"


def medium(world: World, key: str) -> Character:
    return Character(key, world.characters[key].name, world.state(SHEETS, key))


def actor(play: Play) -> Character:
    return replace(medium(play, play.actor_key), modifiers=modifiers.on(play, play.actor_key))


def roller(play: Play) -> Character:
    """Returns the actor of an action that can wait, together with their sheet and modifiers as it met them."""
    who = medium(play, play.actor_key)
    met = play.pin("sheet", Sheet, lambda: who.sheet)
    return replace(who, met=met, modifiers=modifiers.pinned(play, who.key))


def in_the_open(play: Play) -> bool:
    """Whether a summary may give the actor's numbers."""
    return play.actor.seen_as == play.actor.Visibility.OPEN


def keep(play: Play, sheet: Sheet) -> None:
    play.put(SHEETS, play.actor_key, sheet)


def timed(world: World) -> list[Character]:
    """Returns every medium whom time can change, even those hidden from this member.

    The archived and the absent are among them only while something on their sheets is counting down.
    """
    away = Q(character__archived=True) | Q(character__present=False)
    mediums = models.Medium.objects.filter(away, character__campaign_id=world.campaign.pk)
    counting = mediums.filter(
        Q(out_cold__gt=0)
        | Q(shared_days__gt=0)
        | Q(busy_until__gt=world.campaign.rounds)
        | Q(pk__in=models.Record.objects.filter(locked__gt=0).values("medium"))
    )
    world.characters.among(counting.values_list("character__key", flat=True))
    return [medium(world, key) for key in world.sheets_in_reach(SHEETS)]


def around(world: World, *keys: str) -> list[Character]:
    """Returns all whom a cast can reach: these characters, and whoever keeps a spell running."""
    made = spells_by_maker(world)
    in_play = sorted(key for key, each in world.characters.among([*keys, *made]).items() if not each.archived)
    return [
        replace(
            medium(world, key),
            effects=made.get(key, ()),
            modifiers=modifiers.on(world, key) if key in keys else NONE,
        )
        for key in world.states(SHEETS, in_play)
    ]


def spells_by_maker(world: World) -> dict[str, tuple[Running, ...]]:
    """Returns each medium's running spells, oldest first. One with two bearers is given as it is on its target."""
    spells: dict[int, Running] = {}
    for effect in effects.everything(world):
        if effect.system == SYSTEM and effect.caster and (effect.id not in spells or _is_on_another(effect)):
            spells[effect.id] = effect
    made: dict[str, tuple[Running, ...]] = {}
    for _, effect in sorted(spells.items()):
        made[effect.caster] = (*made.get(effect.caster, ()), effect)
    return made


def known_spells(world: World, key: str) -> list[Shown]:
    """Returns a medium's running spells. A secret one that another bears is left out, or it would give them away."""
    made = spells_by_maker(world).get(key, ())
    world.spells(each.spell for each in made)
    return [Shown.of(world, each) for each in made if each.bearer == key or effects.is_known(world, each)]


def store(play: Play, party: Party) -> None:
    """Stores the sheets and the running spells as a rule has left them."""
    play.put_all(SHEETS, party.sheets)
    before, after = effects.everything(play), []
    for effect in before:
        if effect.id not in party.changed:
            after.append(effect)
        elif now := party.changed[effect.id]:
            numbers = {name: getattr(now, name) for name in ("power", "strength", "rounds", "inside")}
            after.append(replace(effect, **numbers))
    known = {effect.id for effect in before}
    after += [effect for effect in party.changed.values() if effect and effect.id not in known]
    effects.keep(play, before, after)


def book(world: World, *sheets: Sheet) -> Book:
    keys = (key for sheet in sheets for key in spell_keys(sheet))
    return {key: entry.rules for key, entry in world.spells(keys).items()}


def running(world: World) -> list[tuple[Character, Shown]]:
    """Returns the running spells that this member knows of, oldest first, with their makers."""
    makers = (each for each in around(world) if world.knows_of(world.characters[each.key]))
    found = ((maker, shown) for maker in makers for shown in known_spells(world, maker.key))
    return sorted(found, key=lambda pair: pair[1].id)


def blasts(world: World) -> list[tuple[Character, Blast]]:
    """Returns the explosions that wait for the GM, oldest first, with their casters."""
    # One still waits when its caster has been archived, as a copy is at the end of a fight.
    rows = models.Blast.objects.filter(medium__character__campaign_id=world.campaign.pk)
    keys = rows.values_list("medium__character__key", flat=True)
    casters = (medium(world, key) for key in world.states(SHEETS, dict.fromkeys(keys)))
    found = ((who, blast) for who in casters for blast in who.sheet.blasts)
    return sorted(found, key=lambda pair: pair[1].id)


def keys_of(play: Play, spell_ids: Iterable[int]) -> tuple[str, ...]:
    """Returns these spells' keys. Those on the actor's sheet cost no query, and don't make the event secret."""
    own = {entry.id: key for key, entry in play.spells(spell_keys(actor(play).sheet)).items()}
    return tuple(own.get(pk) or play.spell(pk, SYSTEM).key for pk in dict.fromkeys(spell_ids))


def own_effect(play: Play, effect_id: int) -> tuple[Party, Running, str]:
    """Returns the actor with their spells, one of those, and its name for a summary."""
    party = Party(
        [replace(medium(play, play.actor_key), effects=spells_by_maker(play).get(play.actor_key, ()))]
    )
    _, effect = party.effect(effect_id)
    if effect.bearer != effect.caster and not effects.is_known(play, effect):
        raise not_running()
    play.used.add(effect.spell)
    return party, effect, "secret spell" if effect.secret else effect.name


def _is_on_another(effect: Running) -> bool:
    return effect.bearer != effect.caster or bool(effect.on)
