"""Who is in a fight: adding, changing, removing and revealing fighters."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace

from campaign.errors import Conflict, or_404
from characters.engine.action import Outcome, action
from characters.engine.play import Play, require_in_play
from characters.engine.shared_stores import PEOPLE
from characters.engine.world import World
from characters.models import Character
from characters.sheets.combat import conditions
from characters.sheets.effects import modifiers, showing
from gamenight.fights import copies, foes, schemas, turns
from gamenight.fights.store import FIGHTS, name_of
from rulebook import fights, limits, words
from rulebook.dice import Expression
from rulebook.fights import Condition, Fight, Fighter
from rulebook.modifiers import NONE
from rulebook.refusal import Refusal

IDS = range(1, 10**9)
NAME_ONLY = Character.Visibility.NAME_ONLY.value


def find(fight: Fight, fighter_id: int) -> Fighter:
    return or_404(fight.fighter(fighter_id), "fighter")


def enlist(play: Play, fight: Fight, entries: Sequence[schemas.NewFighter]) -> Fight:
    """Returns the fight with these fighters in it. If it is running, they roll any initiative that they lack."""
    fights.require_room(fight, sum(entry.copies or 1 for entry in entries))
    new: list[Fighter] = []
    for entry in entries:
        joining, rolled = _fighters_for(play, fight, entry), {}
        if fight.status == "running":
            foes.bring_in(play, joining)
            rolled = roll_initiative(play, joining)
        for each in joining:
            fight = fights.add(fight, replace(each, initiative=rolled.get(each.id, each.initiative)))
        new += joining
    foes.keep_back(play, fight, new)
    return fight


def roll_initiative(play: Play, fighters: Sequence[Fighter]) -> dict[int, int]:
    """Rolls for those who have no initiative, once for a group, and returns the totals by fighter's id."""
    groups: dict[int, list[Fighter]] = {}
    for each in fighters:
        if each.initiative is None:
            groups.setdefault(each.group or each.id, []).append(each)
    dice = Expression.parse(play.campaign.shared_options.initiative_dice)
    totals: dict[int, int] = {}
    showing.load(play, play.characters.among(each.character or "" for each in fighters).values())
    for group in groups.values():
        names = words.listed(name_of(play, each) for each in group)
        rolled = dice.roll(play.table, "initiative", names)
        spells = {each.id: modifiers.on(play, each.character) if each.character else NONE for each in group}
        for each in group:
            totals[each.id] = _bounded(rolled.total + each.modifier + spells[each.id].total("initiative"))
        first = group[0]
        terms = (f", {words.signed(first.modifier)}" if first.modifier else "") + spells[first.id].terms(
            "initiative"
        )
        modifier = f"{terms} makes {totals[first.id]}" if terms else ""
        about = [each.character for each in group if each.character]
        play.mentioned.update(about)
        play.table.say(f"Initiative for {names}: {rolled.working}{modifier}.", about=about)
    return totals


@action("add-fighter", "Add fighters", group="time", gm_only=True)
def add(play: Play, body: schemas.AddFighters, key: str) -> Outcome:
    before = _changeable(play, key)
    if not body.fighters:
        raise Refusal("nobody", "Pick a character, or type a name.")
    after = enlist(play, before, body.fighters)
    play.put(FIGHTS, key, after)
    new = [each for each in after.fighters if not before.fighter(each.id)]
    names, for_gm = _named(play, after, new)
    return Outcome(f"{play.member.user.name} adds {names} to the fight.", for_gm=for_gm)


@action("edit-fighter", "Change a fighter", group="time", gm_only=True)
def change(play: Play, body: schemas.FighterPatch, key: str, fighter_id: int) -> Outcome:
    fight, given = _changeable(play, key), body.given()
    fighter = find(fight, fighter_id)
    if "fallen" in given and fighter.character:
        raise Refusal("has-sheet", f"{name_of(play, fighter)}’s sheet says whether they have fallen.")
    if fighter.character and (body.add_condition or body.remove_condition):
        raise Refusal("has-sheet", f"{name_of(play, fighter)}’s conditions are on their sheet.")
    fighter, news = _with_conditions(fighter, body)
    fighter = replace(
        fighter,
        initiative=given.get("initiative", fighter.initiative),
        modifier=given.get("modifier", fighter.modifier),
        down=given.get("fallen", fighter.down),
        reveal_at_start=given.get("reveal_at_start", fighter.reveal_at_start),
    )
    if fight.status == "running" and fighter.initiative is None:
        fighter = replace(fighter, initiative=roll_initiative(play, [fighter])[fighter.id])
    after = fights.change(fight, fighter)
    if body.move:
        after = fights.move(after, fighter, body.move)
    play.put(FIGHTS, key, after)
    name, for_gm = _named(play, fight, [fighter])
    if news and given.keys().isdisjoint({"initiative", "modifier", "move", "fallen"}):
        return Outcome(news, for_gm=True)
    if news:
        play.table.say(news, secret=True)
    if fighter.down != find(fight, fighter_id).down:
        return Outcome(f"{name} {'falls' if fighter.down else 'is back in the fight'}.", for_gm=for_gm)
    if fighter.reveal_at_start != find(fight, fighter_id).reveal_at_start:
        fate = "will be revealed" if fighter.reveal_at_start else "will stay hidden"
        return Outcome(f"{name} {fate} when the fight starts.", for_gm=True)
    if body.move:
        # A move past a hidden fighter changes nothing that players see, so they hear of no move at all.
        return Outcome(f"{play.member.user.name} moves {name} {body.move}.", for_gm=True)
    return Outcome(f"{play.member.user.name} sets {name}’s initiative.", for_gm=for_gm)


@action("remove-fighter", "Remove a fighter", group="time", gm_only=True)
def remove(play: Play, body: schemas.FightAction, key: str, fighter_id: int) -> Outcome:
    before = _changeable(play, key)
    fighter = find(before, fighter_id)
    after = fights.remove(before, fighter, name_of(play, fighter))
    name, for_gm = _named(play, before, [fighter])
    had_turn = before.current == fighter.id
    if had_turn:
        turns.close_turn(play, key)
    copies.archive(play, [fighter])
    play.put(FIGHTS, key, after)
    summary = f"{name} leaves the fight."
    if not had_turn:
        return Outcome(summary, for_gm=for_gm)
    if for_gm:
        play.table.say(summary, secret=True)
    return turns.told(play, before, turns.open_turn(play, key), "" if for_gm else summary)


@action("reveal-foes", "Reveal hidden foes", group="time", gm_only=True)
def reveal(play: Play, body: schemas.Reveal, key: str) -> Outcome:
    fight = _changeable(play, key)
    chosen = fight.fighters if body.fighters is None else [find(fight, each) for each in body.fighters]
    chosen = [each for each in dict.fromkeys(chosen) if can_be_revealed(play, fight, each)]
    if body.fighters is None:
        chosen = [each for each in chosen if not play.characters[each.character or ""].owner_id]
    if not chosen:
        raise Refusal("nobody-hidden", "There is no hidden foe to reveal.")
    names = words.listed(name_of(play, each) for each in chosen)
    if fight.status == "running":
        show(play, chosen)
        return Outcome(f"{play.member.user.name} reveals {names}.")
    for each in chosen:
        fight = fights.change(fight, replace(each, reveal_at_start=True))
    play.put(FIGHTS, key, fight)
    return Outcome(f"{play.member.user.name} will reveal {names} when the fight starts.", for_gm=True)


def can_be_revealed(world: World, fight: Fight, fighter: Fighter) -> bool:
    waits = fight.status == "prepared" and fighter.reveal_at_start
    return turns.is_hidden(world, fighter) and not waits


def show(play: Play, fighters: Iterable[Fighter]) -> None:
    """Makes the hidden ones among these fighters targetable by name."""
    keys = [each.character for each in fighters if each.character and turns.is_hidden(play, each)]
    for key, person in play.states(PEOPLE, keys).items():
        play.put(PEOPLE, key, replace(person, visibility=NAME_ONLY))
        play.characters[key].visibility = NAME_ONLY  # The rest of the action goes by the row.


def _changeable(play: Play, key: str) -> Fight:
    fight = FIGHTS.get(play, key)
    if fight.status == "ended":
        raise Conflict("fight-ended", "That fight has ended. Reset it first.")
    return fight


def _with_conditions(fighter: Fighter, body: schemas.FighterPatch) -> tuple[Fighter, str]:
    """Returns a bare name with their conditions changed as asked, and the words for that change."""
    borne = fighter.conditions
    news: list[str] = []
    if body.remove_condition:
        borne = conditions.removed(borne, body.remove_condition)
        news.append(f"{fighter.name} is no longer {body.remove_condition}.")
    if new := body.add_condition:
        borne = conditions.added(borne, Condition(new.name, new.turns))
        news.append(f"{fighter.name} is now {new.name}.")
    return replace(fighter, conditions=borne), " ".join(news)


def _fighters_for(play: Play, fight: Fight, entry: schemas.NewFighter) -> list[Fighter]:
    character = None if entry.character is None else play.character(entry.character)
    if character:
        require_in_play(character)
    has_copies = character is not None and any(each.original == character.key for each in fight.fighters)
    if has_copies and entry.copies is None and fight.status == "running":
        entry = entry.model_copy(update={"copies": 1})  # One more Cultist is the next copy.
    # Ids are random, because a gap in a series would tell players of a hidden fighter.
    taken = {each.id for each in (*fight.fighters, *fight.lineup)}
    ids = [
        each
        for each in secrets.SystemRandom().sample(IDS, len(taken) + (entry.copies or 1))
        if each not in taken
    ]
    model = Fighter(ids[0], name=entry.name or "", initiative=entry.initiative, modifier=entry.modifier)
    if entry.copies is None:
        if character and character.key in fight.characters:
            raise Refusal("already-fighting", f"{character.name} is already in this fight.")
        return [replace(model, character=character.key if character else None)]
    taken_names = copies.names_taken(play, fight)
    names = copies.numbered(character.name if character else model.name, entry.copies, taken_names)
    model = replace(model, group=model.id if entry.together else None)
    if character is None:
        return [replace(model, id=each, name=name) for each, name in zip(ids, names, strict=False)]
    keys = copies.make(play, character, names)
    model = replace(model, original=character.key)
    return [replace(model, id=each, character=key) for each, key in zip(ids, keys, strict=False)]


def _named(play: Play, fight: Fight, fighters: Iterable[Fighter]) -> tuple[str, bool]:
    """Returns the names for a summary, and whether it is for GMs alone because players know none of them."""
    fighters = list(fighters)
    # A new copy's row gets its visibility only when the action is stored.
    people = play.states(PEOPLE, (each.character for each in fighters if each.character))
    hidden = {key for key, person in people.items() if person.visibility == Character.Visibility.HIDDEN}
    known = [each for each in fighters if each.character not in hidden and fight.status == "running"]
    play.mentioned.update(each.character for each in known if each.character)
    return words.listed(name_of(play, each) for each in known or fighters), not known


def _bounded(initiative: int) -> int:
    return max(-limits.AMOUNT, min(limits.AMOUNT, initiative))
