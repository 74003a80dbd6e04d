"""Asking the GM, and the GM's answer. What a request means is up to its `RequestKind`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any, Literal

from django.db.models import Q, QuerySet
from pydantic import create_model

from campaign import log, plugins
from campaign.errors import BadInput, Conflict, Forbidden, NotFound
from campaign.membership import access
from campaign.models import Event, Member, Viewer, new_key
from campaign.web.schemas import Amount, Body, Text
from characters.approvals import proposals, publishing, raises, returning
from characters.approvals.proposals import ARRIVAL as ARRIVAL
from characters.approvals.proposals import PROPOSAL as PROPOSAL
from characters.approvals.publishing import Answer as Answer
from characters.approvals.publishing import Approval as Approval
from characters.engine import journal
from characters.engine.action import Action, ActionBody, Outcome, action
from characters.engine.forms import AskForm
from characters.engine.play import Play, no_sheet, require_in_play
from characters.engine.shared_stores import LISTINGS, REQUESTS, Listing, RequestState
from characters.engine.systems import AmountKind, RequestKind, System, all_systems, with_sheets
from characters.engine.world import World
from characters.models import Character, Request
from rulebook import limits, words
from rulebook.refusal import Refusal
from spells import writing
from spells.entries import Entry
from spells.kinds import kind_of

Verdict = Literal["approve", "reject", "withdraw"]


class Proposal(RequestKind):
    """A new spell, or an edit to one. Approving any request publishes its spell, so no more is needed."""

    name = PROPOSAL

    def grant(self, play: Play, asked: RequestState, entry: Entry | None, terms: Any) -> None:
        pass

    def release(self, play: Play, asked: RequestState) -> None:
        """Hands the changes back to their author, if an edit of the GM's has come after them."""
        merge = publishing.merge_for(play, asked)
        if merge and merge.approved.revision.id == merge.approved.spell.latest_id:
            with suppress(Refusal):  # They no longer fit the spell, and stay in the request's revision.
                if (text := merge.text(taking=merge.conflicts)) != merge.approved.text:
                    writing.revise(merge.approved.spell, text)


def shared_kinds() -> dict[str, RequestKind]:
    return {kind.name: kind() for kind in plugins.shared("request_kinds")}


def kind_for(asked: RequestState) -> RequestKind:
    return shared_kinds().get(asked.kind) or all_systems()[asked.system].requests[asked.kind]


def visible(member: Viewer) -> QuerySet[Request]:
    """Returns the requests that a viewer may read. Players get none that is secret or another's proposal."""
    found = Request.objects.filter(campaign_id=member.campaign_id, system__in=["", *member.campaign.systems])
    if member.is_gm:
        return found
    no_secret_spell = Q(spell=None) | Q(spell__secret=False)
    in_the_open = Q(character__visibility=Character.Visibility.OPEN) & no_secret_spell
    in_the_open &= Q(character__present=True)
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
    if (
        not play.by_gm
        and own(play.member).filter(status=Request.Status.PENDING).count() >= limits.PLAYERS_REQUESTS
    ):
        message = f"A player can have at most {limits.PLAYERS_REQUESTS} requests waiting. Withdraw one first."
        raise Refusal("too-many-requests", message)
    asked_by, character = play.member.user.name, play.actor_key or None
    asked = RequestState(key or new_key(), system, kind, title, asked_by, character, **details)
    if entry:
        if entry.spell.archived:
            raise Refusal("archived", f"{entry.name} has been taken out of the catalogue.")
        asked = replace(asked, spell=entry.key, revision=entry.revision.key)
        play.used.add(entry.key)
        if entry.spell.is_draft:
            take_over(play, entry)
        _put_away_returned(play, asked, entry)
    play.put(REQUESTS, asked.key, asked)
    if play.by_gm:
        return approve(play, asked, approval_body()())
    return Outcome(f"{_asker(play, asked)} asks for {title}.", {"request": asked.key})


def _decide(play: Play, body: Any, key: str, verdict: Verdict) -> Outcome:
    if verdict != "withdraw":
        access.require_gm(play.member, f"{verdict} a request")
    elif not play.member.is_gm and not own(play.member).filter(key=key).exists():
        raise Forbidden("Only whoever asked can withdraw a request.")
    asked = play.states(REQUESTS, [key]).get(key)
    if asked is None or asked.status != Request.Status.PENDING:
        status = asked.status if asked else "undone"
        raise Conflict("already-decided", f"This request was already {status}.")
    play.actor_key = asked.character or ""
    if verdict == "approve" and asked.character and play.actor.archived:
        require_in_play(play.actor)
    if asked.spell:
        play.used.add(asked.spell)
    return approve(play, asked, body) if verdict == "approve" else close(play, asked, verdict, body.note)


APPROVE = Action("approve", "Approve", Approval, _decide, group="growth")
REJECT = Action("reject", "Reject", Answer, _decide, group="growth")
WITHDRAW = Action("withdraw", "Withdraw", Answer, _decide, group="growth")


def decide(member: Member, key: str, verdict: Verdict, body: Answer) -> Event:
    action = {"approve": APPROVE, "reject": REJECT, "withdraw": WITHDRAW}[verdict]
    return journal.perform(member, action, body, key=key, verdict=verdict)


def decide_all(member: Member, ids: Sequence[int], verdict: Verdict, note: str) -> list[Event]:
    """Decides all of these requests, or none if one is refused."""
    body = approval_body()(note=note) if verdict == "approve" else Answer(note=note)
    with log.locked(member):
        found = REQUESTS.read(visible(member).filter(pk__in=ids).order_by("pk"))
        if len(found) != len(set(ids)):
            raise NotFound("request")
        events = []
        for _, asked in found:
            try:
                events.append(decide(member, asked.key, verdict, body))
            except Refusal as refusal:
                refusal.message = f"{named(World(member), asked)}: {refusal.message}"
                raise
        return events


def named(world: World, asked: RequestState) -> str:
    """Returns words such as "Mika’s request for Lure"."""
    return f"{_asker(world, asked)}’s request for {asked.title}"


def withdraw_for_actor(play: Play) -> None:
    """Withdraws every waiting request of an actor who is being archived."""
    for _, asked in REQUESTS.read(play.actor.requests.filter(status=Request.Status.PENDING).order_by("pk")):
        close(play, asked, "withdraw", f"{play.actor.name} was archived.")


@action("withdraw", "Withdraw", group="growth")
def _withdraw_all(play: Play, body: ActionBody, leaver: Member, keys: list[str]) -> Outcome:
    for asked in play.states(REQUESTS, keys).values():
        play.actor_key = asked.character or ""
        close(play, asked, "withdraw", f"{leaver.user.name} has left the campaign.")
    play.actor_key = ""
    return Outcome(
        f"{leaver.user.name} leaves {words.count(len(keys), 'request')}, now withdrawn.", for_gm=True
    )


def withdraw_all(member: Member, leaver: Member) -> None:
    """Withdraws every waiting request of someone who is leaving, as one event. Needs the lock."""
    rows = Request.objects.filter(_own(leaver), campaign_id=member.campaign_id, status=Request.Status.PENDING)
    keys = list(rows.order_by("pk").values_list("key", flat=True))
    # A GM's own requests are approved at once, and what waits on their characters is the other GMs' to decide.
    if keys and not leaver.is_gm:
        journal.perform(member, _withdraw_all, leaver=leaver, keys=keys)


def close(play: Play, asked: RequestState, verdict: Verdict, note: str = "") -> Outcome:
    """Rejects or withdraws a request, and frees what it reserved."""
    rejected = verdict == "reject"
    status = Request.Status.REJECTED if rejected else Request.Status.WITHDRAWN
    closed = replace(returning.marked(play, asked) if rejected else asked, status=status.value)
    kind_for(asked).release(play, asked)
    _return_drafts(play, asked)
    play.put(REQUESTS, asked.key, replace(closed, note=note, unread=rejected))
    summary = f"{play.member.user.name} {'return' if closed.returned else verdict}s {named(play, asked)}."
    return Outcome(summary, {"request": asked.key, "note": note})


def approve(play: Play, asked: RequestState, body: Approval) -> Outcome:
    """Publishes any text that a request brings, and carries it out."""
    offered = publishing.offered(play, asked)
    entry = publishing.approve_text(play, asked, body)
    kind = kind_for(asked)
    kind.grant(play, asked, entry, terms_in(kind, body))
    asked = play.state(REQUESTS, asked.key)  # Its kind may have noted what was granted.
    _return_drafts(play, asked)
    revision = entry.revision.key if entry else None
    summary = f"{play.member.user.name} approves {asked.title} for {_asker(play, asked)}."
    changes = []
    if offered and entry:
        if body.name and entry.name != offered.name:
            changes.append(f"now called {entry.name}")
        wanted, given = (kind_of(asked.system).level_of(each.text) for each in (offered, entry))
        if given != wanted:
            summary += f" It is level {given}, not {wanted}."
            changes.append(f"at level {given}, not {wanted}")
    if changes:
        asked = replace(asked, title=f"{asked.title} ({', '.join(changes)})", unread=True)
    has_a_reader = not asked.character or play.actor.owner_id is not None
    unread = has_a_reader and (asked.unread or bool(body.note))
    approved = replace(asked, status=Request.Status.APPROVED.value, note=body.note, revision=revision)
    play.put(REQUESTS, asked.key, replace(approved, unread=unread))
    return Outcome(summary, {"request": asked.key, "note": body.note})


def terms_in(kind: RequestKind, body: Approval) -> Body:
    """Returns the part of an approval that is this kind's own."""
    return kind.terms.read(body.model_dump(include=set(kind.terms.model_fields)))


def take_over(play: Play, draft: Entry) -> None:
    """Shows the GM a draft as part of a request, which takes the place of any proposal for the draft alone."""
    for earlier in proposals.open_requests(draft.spell):
        if earlier.kind == PROPOSAL:
            close(play, earlier, "withdraw", "It is now part of a later request.")
    play.put(LISTINGS, draft.key, Listing(submitted=True, current=None))


def _put_away_returned(play: Play, asked: RequestState, entry: Entry) -> None:
    """Takes off the sheet the answers that this request replaces: its spell's, and its character's for that spell."""
    rows = Request.objects.filter(spell=entry.spell, unread=True, status=Request.Status.REJECTED)
    for _, earlier in [] if play.by_gm else REQUESTS.read(rows):
        if earlier.returned or earlier.character == asked.character:
            play.put(REQUESTS, earlier.key, replace(earlier, unread=False))


def mark_read(member: Member, key: str) -> None:
    """Notes that whoever asked has read the answer, which lets it leave their sheet."""
    with log.locked(member) as campaign:
        rows = (visible(member) if member.is_gm else own(member)).filter(key=key)
        if not rows.exists():
            raise Forbidden("Only whoever asked can put an answer away.")
        if Request.objects.filter(campaign=campaign, key=key, unread=True).update(unread=False):
            log.tick(campaign)


def _return_drafts(play: Play, asked: RequestState) -> None:
    """Makes each draft that this request leaves unapproved private again, unless another request shows it."""
    keys = asked.terms["spells"] if asked.kind == ARRIVAL else filter(None, [asked.spell])
    for key, entry in play.spells(keys).items():
        if play.state(LISTINGS, key).current is None:
            others = [each for each in proposals.open_requests(entry.spell) if each.key != asked.key]
            play.put(LISTINGS, key, Listing(submitted=bool(others), current=None))


def _asker(world: World, asked: RequestState) -> str:
    return world.characters[asked.character].name if asked.character else asked.asked_by


@cache
def approval_body() -> type[Approval]:
    """Returns the body of an approval, with the terms of every game's kinds of request."""
    kinds = [kind for system in all_systems().values() for kind in system.requests.values()]
    kinds += shared_kinds().values()
    terms: dict[str, Any] = {
        name: (field.annotation, field) for kind in kinds for name, field in kind.terms.model_fields.items()
    }
    return create_model("Approval", __base__=Approval, **terms)


class Ask(ActionBody):
    kind: str
    amount: Amount = 1
    reason: Text = ""


def _ask_for_raise(play: Play, body: Ask) -> Outcome:
    given = [system for name, system in all_systems().items() if getattr(body, name) is not None]
    if len(given) != 1:
        raise BadInput("A raise takes one game’s object, as a patch does, such as “cosmos”: {“for_max”: 10}.")
    [system] = given
    if system.name not in play.systems_of(play.actor):
        raise no_sheet(play.actor.name, system.title)
    if play.actor.archived:
        require_in_play(play.actor)
    found = raises.asked_in(play, system, getattr(body, system.name))
    scores = {each.score for each in found}
    for earlier in raises.waiting(play.actor, system):
        if any(each.score in scores for each in raises.held_by(earlier)):
            close(play, earlier, "withdraw", "A later request takes its place.")
            found += [each for each in raises.held_by(earlier) if each.score not in scores]
    terms = raises.TERMS.dump_python(raises.Terms(found), mode="json")
    return submit(
        play, system.name, raises.RAISE, raises.title(system, found), reason=body.reason, terms=terms
    )


@action("request", "Ask the GM", group="growth", button="Ask", form=AskForm)
def ask(play: Play, body: Ask) -> Outcome:
    """Asks for a number that only the GM gives, or for a raise."""
    if body.kind == raises.RAISE:
        return _ask_for_raise(play, body)
    system, kind = _amount_kinds()[body.kind]
    require_in_play(play.actor)
    if system.name not in play.systems_of(play.actor):
        raise Refusal("no-sheet", f"{play.actor.name} has no sheet that uses “{body.kind}”.")
    amount = kind.settle(play, body.amount)
    return submit(play, system.name, body.kind, kind.title(play, amount), amount=amount, reason=body.reason)


@cache
def ask_body() -> type[ActionBody]:
    names: Any = Literal[(*_amount_kinds(), raises.RAISE)]
    return with_sheets("Ask", Ask, "sheet_body", kind=(names, ...))


def _amount_kinds() -> dict[str, tuple[System[Any], AmountKind]]:
    return {
        name: (system, kind)
        for system in all_systems().values()
        for name, kind in system.requests.items()
        if isinstance(kind, AmountKind)
    }
