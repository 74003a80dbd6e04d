"""Asking the GM, and the GM's answer. What a request means is up to its `RequestKind`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Literal

from django.db.models import Q, QuerySet
from pydantic import Field, create_model

from campaign import log
from campaign.errors import BadInput, Conflict, Forbidden, NotFound
from campaign.membership import access
from campaign.models import Event, Member, Viewer, new_key
from campaign.web.schemas import Amount, Text
from characters.engine import journal
from characters.engine.action import Action, ActionBody, Outcome
from characters.engine.forms import AskForm
from characters.engine.play import Play, require_in_play
from characters.engine.shared_stores import LISTINGS, PEOPLE, REQUESTS, Listing, RequestState
from characters.engine.systems import AmountKind, RequestKind, all_systems
from characters.engine.world import World
from characters.models import Character, Request
from rulebook import limits
from rulebook.refusal import Refusal
from spells import entries, writing
from spells.entries import Entry
from spells.kinds import kind_of

Verdict = Literal["approve", "reject", "withdraw"]
PROPOSAL, ARRIVAL = "proposal", "arrival"


class Answer(ActionBody):
    note: Text = Field("", title="Note to the player")


class Approval(Answer):
    level: Amount | None = Field(None, title="Approve at another level")


class Proposal(RequestKind):
    """A new spell, or an edit to one. Approving any request publishes its spell, so no more is needed."""

    def grant(self, play: Play, asked: RequestState, entry: Entry | None, terms: Any) -> None:
        pass


class Arrival(RequestKind):
    """A veteran from paper or from a file, approved once with all the new spells that they bring."""

    def facts(self, world: World, asked: RequestState) -> Sequence[tuple[str, str]]:
        brought = world.spells(asked.terms["spells"]).values()
        return [
            ("New spells", "\n".join(f"{entry.name}: {entry.revision.tagline}" for entry in brought)),
            ("Warnings", "\n".join(asked.terms["warnings"])),
        ]

    def spells(self, world: World, asked: RequestState) -> list[str]:
        return list(asked.terms["spells"])

    def grant(self, play: Play, asked: RequestState, entry: Entry | None, terms: Any) -> None:
        for key, listing in play.states(LISTINGS, asked.terms["spells"]).items():
            play.put(LISTINGS, key, Listing(True, listing.current or asked.terms["spells"][key]))
        play.put(PEOPLE, play.actor_key, replace(play.state(PEOPLE, play.actor_key), arriving=False))

    def release(self, play: Play, asked: RequestState) -> None:
        play.put(PEOPLE, play.actor_key, replace(play.state(PEOPLE, play.actor_key), archived=True))


SHARED_KINDS = {PROPOSAL: Proposal(), ARRIVAL: Arrival()}


def kind_for(asked: RequestState) -> RequestKind:
    return SHARED_KINDS.get(asked.kind) or all_systems()[asked.system].requests[asked.kind]


def visible(member: Viewer) -> QuerySet[Request]:
    """Returns the requests that a viewer may read. Players get none that is secret or another's proposal."""
    found = Request.objects.filter(campaign_id=member.campaign_id, system__in=["", *member.campaign.systems])
    if member.is_gm:
        return found
    no_secret_spell = Q(spell=None) | Q(spell__secret=False)
    in_the_open = Q(character__visibility=Character.Visibility.OPEN) & no_secret_spell
    return found.filter(in_the_open | _own(member))


def own(member: Viewer) -> QuerySet[Request]:
    return visible(member).filter(_own(member))


def _own(member: Viewer) -> Q:
    return Q(character__owner_id=member.user_id) | Q(character=None, spell__author_id=member.user_id)


def submit(
    play: Play,
    system: str,
    kind: str,
    title: str,
    *,
    key: str = "",
    entry: Entry | None = None,
    **details: Any,
) -> Outcome:
    """Asks for `title`, such as "Minor Blast" or "5 GP". What a GM asks for is approved at once.

    Give a `key` if the sheet needs it for a reservation. `details` are `amount`, `reason` and `terms`.
    """
    asked_by, character = play.member.user.name, play.actor_key or None
    asked = RequestState(key or new_key(), system, kind, title, asked_by, character, **details)
    if entry:
        if entry.spell.archived:
            raise Refusal("archived", f"{entry.name} has been taken out of the catalogue.")
        asked = replace(asked, spell=entry.key, revision=entry.revision.key)
        play.used.add(entry.key)
        if entry.spell.is_draft:
            play.put(LISTINGS, entry.key, Listing(submitted=True, current=None))
    play.put(REQUESTS, asked.key, asked)
    if play.by_gm:
        return _approve(play, asked, approval_body()())
    return Outcome(f"{_asker(play, asked)} asks for {title}.", {"request": asked.key})


def decide(member: Member, key: str, verdict: Verdict, body: Answer) -> Event:
    def run(play: Play, body: Any) -> Outcome:
        if verdict != "withdraw":
            access.require_gm(member, f"{verdict} a request")
        elif not member.is_gm and not own(member).filter(key=key).exists():
            raise Forbidden("Only whoever asked can withdraw a request.")
        asked = play.states(REQUESTS, [key]).get(key)
        if asked is None or asked.status != Request.Status.PENDING:
            status = asked.status if asked else "undone"
            raise Conflict("already-decided", f"This request was already {status}.")
        play.actor_key = asked.character or ""
        if asked.spell:
            play.used.add(asked.spell)
        return _approve(play, asked, body) if verdict == "approve" else close(play, asked, verdict, body.note)

    return journal.perform(member, Action(verdict, verdict.title(), type(body), run), body)


def decide_all(member: Member, ids: Sequence[int], verdict: Verdict, note: str) -> list[Event]:
    """Decides all of these requests, or none if one is refused."""
    body = approval_body()(note=note) if verdict == "approve" else Answer(note=note)
    with log.locked(member):
        keys = visible(member).filter(pk__in=ids).order_by("pk").values_list("key", flat=True)
        if len(keys) != len(set(ids)):
            raise NotFound("request")
        return [decide(member, key, verdict, body) for key in keys]


def close(play: Play, asked: RequestState, verdict: Verdict, note: str = "") -> Outcome:
    """Rejects or withdraws a request, and frees what it reserved."""
    kind_for(asked).release(play, asked)
    status = Request.Status.REJECTED if verdict == "reject" else Request.Status.WITHDRAWN
    play.put(REQUESTS, asked.key, replace(asked, status=status.value, note=note))
    summary = f"{play.member.user.name} {verdict}s {_asker(play, asked)}’s request for {asked.title}."
    return Outcome(summary, {"request": asked.key, "note": note})


def _approve(play: Play, asked: RequestState, body: Approval) -> Outcome:
    entry = _approved_spell(play, asked, body.level)
    kind = kind_for(asked)
    kind.grant(play, asked, entry, kind.terms.read(body.model_dump(include=set(kind.terms.model_fields))))
    play.put(REQUESTS, asked.key, replace(asked, status=Request.Status.APPROVED.value, note=body.note))
    summary = f"{play.member.user.name} approves {asked.title} for {_asker(play, asked)}."
    return Outcome(summary, {"request": asked.key, "note": body.note})


def offered(world: World, asked: RequestState) -> Entry | None:
    """Returns the request's spell as it would be approved: the submitted text if new, else the one in play."""
    if not asked.spell or not asked.revision:
        return None
    entry = world.spells([asked.spell])[asked.spell]
    if brings_text(asked, entry) and entry.revision.key != asked.revision:
        return entries.at_revision(entry.spell, asked.revision)
    return entry


def brings_text(asked: RequestState, entry: Entry) -> bool:
    """Returns whether approving the request puts new text in the catalogue."""
    return entry.spell.is_draft or asked.kind == PROPOSAL


def _approved_spell(play: Play, asked: RequestState, level: int | None) -> Entry | None:
    entry = offered(play, asked)
    if entry is None:
        return None
    if entry.spell.archived:
        raise Refusal("archived", f"{entry.name} has been taken out of the catalogue. Restore it first.")
    kind = kind_of(asked.system)
    if level is not None and level != getattr(entry.text, kind.level_field):
        if not brings_text(asked, entry):
            raise BadInput(f"level: {entry.name} is already in the catalogue. Edit the spell instead.")
        entry = writing.revise(
            entry.spell, kind.text.read({**entry.text.model_dump(), kind.level_field: level})
        )
    if brings_text(asked, entry):
        play.put(LISTINGS, entry.key, Listing(submitted=True, current=entry.revision.key))
        play.remember([entry])
    return entry


def _asker(play: Play, asked: RequestState) -> str:
    return play.characters[asked.character].name if asked.character else asked.asked_by


@cache
def approval_body() -> type[Approval]:
    """Returns the body of an approval, with the terms of every game's kinds of request."""
    kinds = [kind for system in all_systems().values() for kind in system.requests.values()]
    terms: dict[str, Any] = {
        name: (field.annotation, field) for kind in kinds for name, field in kind.terms.model_fields.items()
    }
    return create_model("Approval", __base__=Approval, **terms)


@cache
def asking() -> Action:
    """Returns the action that asks for a number that only the GM gives."""
    kinds = {
        name: (system, kind)
        for system in all_systems().values()
        for name, kind in system.requests.items()
        if isinstance(kind, AmountKind)
    }

    def run(play: Play, body: Any) -> Outcome:
        system, kind = kinds[body.kind]
        require_in_play(play.actor)
        if system.name not in play.systems_of(play.actor):
            raise Refusal("no-sheet", f"{play.actor.name} has no sheet that uses “{body.kind}”.")
        amount = kind.settle(play, body.amount)
        return submit(
            play, system.name, body.kind, kind.title(play, amount), amount=amount, reason=body.reason
        )

    names: Any = Literal[tuple(kinds) or ("",)]
    body = create_model(
        "Ask",
        __base__=ActionBody,
        kind=(names, ...),
        amount=(Annotated[int, Field(ge=0, le=limits.AMOUNT)], 1),
        reason=(Text, ""),
    )
    return Action("request", "Ask the GM", body, run, button="Ask", form=AskForm)
