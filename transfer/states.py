"""Checks each state in a file, both as it stands now and as an undo would put it back."""

from collections.abc import Container, Iterable, Reversible
from dataclasses import asdict
from itertools import islice
from typing import Any

from campaign import log
from campaign.web.schemas import Body
from characters.approvals import raises, requests
from characters.engine import shared_stores, writing
from characters.engine.shared_stores import PEOPLE, Clock, Listing, Person, RequestState
from characters.engine.systems import AmountKind, all_stores, all_systems
from spells.kinds import kind_of
from spells.parts.text import Parts
from transfer.features import all_features
from transfer.formats import EventPart, Key, RequestPart, Traveller
from transfer.games import files_of
from transfer.part import HUGE, LARGE, Known, RequestCheck, StateCheck
from transfer.reading import Damaged, at, typed


class ProposalTerms(Body):
    was: dict[str, Any] = {}


class FormerParts(Body):
    parts: Parts


class GuidedSteps(Body):
    system: str
    answers: dict[str, dict[str, list[str]]]


class ArrivalTerms(Body):
    spells: dict[Key, Key]
    warnings: list[str]
    one_form: bool = False
    guide: GuidedSteps | None = None
    seen: dict[str, list[str]] = {}


def check(kind: str, key: str, state: Any, known: Known) -> None:
    """Raises `Damaged` for a state that the app could not have made. A kind without a check is a game's sheet."""
    if check_state := state_checks().get(kind):
        check_state(key, state, known)
    else:
        known.require(PEOPLE.kind, key)
        files_of(kind).check_sheet(state, known)


def check_undoing(events: Reversible[tuple[int, EventPart]], known: Known) -> None:
    """Undoes the latest events on `known`, as the GM could, and checks each state that comes back.

    An event that a permanent one blocks can never be undone, so its snapshots aren't checked.
    """
    blocked: set[str] = set()
    for place, event in islice(reversed(events), log.UNDOABLE):
        if event.status != "done":
            continue
        subjects = {key for part in event.snapshots or () for key in part["subjects"]}
        in_the_way = not writing.is_all(event) and blocked & {event.subject, *subjects}
        if event.snapshots is None or in_the_way:
            blocked.update(event.touched)
            continue
        with at("events", place, "snapshots"):
            if not subjects <= set(event.touched):
                raise Damaged("The event doesn’t list all their subjects as touched.")
            _undo(event, known)


def require_distinct(values: Iterable[Any], what: str, *path: str | int) -> None:
    """Raises `Damaged` at the first duplicate, ignoring None."""
    seen = set()
    for place, value in enumerate(values):
        if value is not None and value in seen:
            raise Damaged(f"An earlier one has the same {what}.", *path, place)
        seen.add(value)


def _undo(event: EventPart, known: Known) -> None:
    parts = list(enumerate(event.snapshots or ()))
    require_distinct(((part["kind"], part["key"]) for _, part in parts), "kind and key")
    for place, part in parts:
        store, key = all_stores().get(part["kind"]), part["key"]
        if store is None:
            raise Damaged("There is no such kind of snapshot.", place, "kind")
        states = known.states[store.kind]
        with at(place, "before"):
            now = states.pop(key, None)
            state = store.undone(now, part)
            if state is not None:
                states[key] = state
            if store.kind in PERMANENT and (now is None or state is None):
                raise Damaged(f"Undo neither makes nor removes a {store.kind}.")
            changed = {
                name for each in (now, state) if each is not None for name in store.subjects(key, each)
            }
            if not changed <= set(part["subjects"]):
                raise Damaged("The snapshot’s subjects leave out what it changes.")
    for place, part in parts:
        if (state := known.states[part["kind"]].get(part["key"])) is not None:
            with at(place, "before"):
                check(part["kind"], part["key"], state, known)


def _check_person(key: str, person: Person, known: Known) -> None:
    fields = {name: getattr(person, name) for name in Traveller.model_fields}
    Traveller.model_validate(fields | {"numbers": dict(person.numbers)})


def _check_listing(key: str, listing: Listing, known: Known) -> None:
    if listing.current is not None and listing.current not in known.revisions[key]:
        raise Damaged("The spell has no revision with that key.", "current")


def _check_clock(key: str, clock: Clock, known: Known) -> None:
    if not (0 <= clock.rounds <= HUGE and 0 <= clock.scene <= LARGE):
        raise Damaged("The clock is out of range.")


def _check_request(key: str, asked: RequestState, known: Known) -> None:
    RequestPart.model_validate(asdict(asked))
    if asked.key != key:
        raise Damaged("A request keeps its key.", "key")
    if asked.character is not None:
        known.require(PEOPLE.kind, asked.character, "character")
    if asked.spell is not None:
        known.require_spell(asked.spell, asked.system, "spell")
    revisions: Container[str | None] = known.revisions[asked.spell] if asked.spell else [None]
    if asked.revision not in revisions:
        raise Damaged("The request’s spell has no revision with that key.", "revision")
    check_kind = request_checks().get(asked.kind, _check_game_request)
    check_kind(asked, known)


def _check_proposal(asked: RequestState, known: Known) -> None:
    _require_parts(asked, "spell")
    with at("terms"):
        was = ProposalTerms.model_validate(asked.terms).was
        with at("was"):
            FormerParts(parts=was.get("parts", []))
        for name in was:
            if name not in kind_of(asked.system).text.model_fields:
                raise Damaged("A spell has no such field.", "was", name)


def _check_arrival(asked: RequestState, known: Known) -> None:
    _require_parts(asked, "character")
    with at("terms"):
        for spell, revision in ArrivalTerms.model_validate(asked.terms).spells.items():
            if revision not in known.revisions.get(spell, ()):
                raise Damaged("The file has no such spell and revision.", "spells", spell)


def _check_raise(asked: RequestState, known: Known) -> None:
    _require_parts(asked, "character", "system")
    if asked.status == "pending" and asked.character not in known.states[asked.system]:
        raise Damaged("The character has no sheet for this request’s game.", "character")
    with at("terms"):
        typed(raises.TERMS, asked.terms)


def _check_game_request(asked: RequestState, known: Known) -> None:
    kind = all_systems()[asked.system].requests.get(asked.kind) if asked.system else None
    if kind is None:
        raise Damaged("There is no such kind of request.", "kind")
    _require_parts(asked, "character", "amount" if isinstance(kind, AmountKind) else "spell")
    if asked.status == "pending" and asked.character not in known.states[asked.system]:
        raise Damaged("The character has no sheet for this request’s game.", "character")
    if check_terms := files_of(asked.system).request_checks.get(asked.kind):
        check_terms(asked, known)


def _require_parts(asked: RequestState, *names: str) -> None:
    for name in names:
        if getattr(asked, name) in (None, ""):
            raise Damaged("This kind of request needs one.", name)


# Undo changes these states, and never makes or removes one.
PERMANENT: dict[str, StateCheck] = {
    PEOPLE.kind: _check_person,
    shared_stores.LISTINGS.kind: _check_listing,
    shared_stores.CLOCK.kind: _check_clock,
}


def state_checks() -> dict[str, StateCheck]:
    parts = [*map(files_of, all_systems()), *all_features().values()]
    of_parts = {kind: each for files in parts for kind, each in files.state_checks.items()}
    return PERMANENT | {shared_stores.REQUESTS.kind: _check_request} | of_parts


def request_checks() -> dict[str, RequestCheck]:
    features = {
        kind: each for files in all_features().values() for kind, each in files.request_checks.items()
    }
    return {
        requests.PROPOSAL: _check_proposal,
        requests.ARRIVAL: _check_arrival,
        raises.RAISE: _check_raise,
    } | features
