"""Ending a running spell early, and the GM's way to put a spell's parts on anyone."""

from dataclasses import replace

from pydantic import Field

from campaign.errors import NotFound
from campaign.web.answers import Answer
from campaign.web.schemas import Id, Turns
from characters.engine.action import ActionBody, Outcome, action
from characters.engine.forms import ActionForm, one_of
from characters.engine.play import Play, require_in_play
from characters.engine.systems import all_systems
from characters.sheets.effects import running
from characters.sheets.effects.landing import Aim, Landing
from rulebook.parts import kinds
from rulebook.refusal import Refusal
from rulebook.running import Running, dismiss_objections
from spells import entries


class EndSpell(ActionBody):
    effect: Id = Field(description="The `id` of a spell that the character bears, or keeps up on another.")


class PutSpell(ActionBody):
    spell: Id
    lasts: Turns | None = Field(
        None,
        ge=1,
        title="For how long",
        description="In turns, or rounds in Cosmos. Blank is the spell’s own.",
    )
    times: Turns = Field(1, ge=1, title="Steps or power", description="For the parts that scale.")


class SpellPut(Answer):
    parts: list[str]


class PutSpellForm(ActionForm):
    def arrange(self) -> None:
        with_parts = entries.catalogue(self.world.member).filter(current__parts__0__isnull=False)
        games, found = self.world.campaign.games, with_parts.values_list("system", "pk", "current__name")
        listed = {game: [(pk, name) for system, pk, name in found if system == game] for game in games}
        choices = [(games[game], spells) for game, spells in listed.items() if spells]
        self.fields["spell"] = one_of("Spell", choices, required=True)  # type: ignore[arg-type]


def find(play: Play, effect_id: int) -> Running:
    """Returns a spell that the actor bears, or one that they are known to keep up on another."""
    for effect in running.borne_by(play, play.actor_key):
        if effect.id == effect_id:
            return effect
    for effect in running.everything(play):
        if (effect.id, effect.caster) == (effect_id, play.actor_key) and running.is_known(play, effect):
            return effect
    raise Refusal("no-such-effect", "That effect has already ended.")


def dismiss(play: Play, effect: Running) -> None:
    """Ends a spell for the actor, who is its caster or its bearer."""
    if effect.caster != play.actor_key:
        play.table.enforce(dismiss_objections(effect))
    if effect.is_harmful and effect.bearer == effect.caster and not effect.on:
        # What a spell does to its caster is its price, so all of it goes with that.
        running.end(play, lambda each: (each.spell, each.caster) == (effect.spell, effect.caster), how="")
    else:
        running.end(play, lambda each: each.id == effect.id, how="")


@action(
    "end-spell",
    "End a spell",
    group="spells",
    button="End it",
    in_sight=True,
    while_waiting=True,
)
def end(play: Play, body: EndSpell) -> Outcome:
    effect = find(play, body.effect)
    name, bearer = running.public_name(play, effect), play.characters[effect.bearer]
    if play.by_gm:
        running.end(play, lambda each: each.id == effect.id, how="")
    else:
        dismiss(play, effect)
    play.used.add(bearer.key)
    # Ending a secret spell from its caster's sheet would give the caster away.
    gives_away = bearer != play.actor and running.is_secret(play, effect)
    who = play.member.user.name if play.by_gm else play.actor.name
    return Outcome(f"{who} ends {name} on {effect.on or bearer.name}.", private=gives_away)


@action(
    "put-spell",
    "Put a spell on them",
    group="spells",
    result=SpellPut,
    button="Put it on",
    lead="Its parts land with no cost, no casting roll and no contest.",
    gm_only=True,
    in_sight=True,
    while_waiting=True,
    form=PutSpellForm,
)
def put(play: Play, body: PutSpell) -> Outcome:
    require_in_play(play.actor)
    game = entries.find(play.member, body.spell).spell.system
    if game not in play.campaign.games:
        raise NotFound("spell")
    entry = play.spell(body.spell, game)
    parts = kinds.as_cast(entry.rules.parts, body.times)
    if not parts:
        raise Refusal("no-parts", f"{entry.name} has no parts to put on anyone. Add a condition instead.")
    length = body.lasts or all_systems()[game].duration(entry.rules)
    spell = Running(
        name=entry.name,
        bearer=play.actor_key,
        system=game,
        spell=entry.key,
        secret=play.in_secret,
        # There is no caster for the caster's own parts, unless the spell does nothing else.
        parts=tuple(part for part in parts if part.on == "target") or parts,
    )
    spell = (
        replace(spell, rounds=length, power=body.times)
        if spell.follows_the_clock
        else replace(spell, turns=length)
    )
    landing = Landing(play, spell, play.table.last_serial)
    landing.land([Aim.at(play, play.actor)])
    summary = f"{play.member.user.name} puts {entry.name} on {play.actor.name}."
    # The bearer's player would otherwise read what a secret spell does, since the action is their character's.
    return Outcome(summary, dict(SpellPut(parts=landing.lines)), for_gm=entry.spell.secret)
