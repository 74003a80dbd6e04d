"""Who may answer, cancel or undo an event."""

from campaign.models import Event, Viewer
from characters.engine.systems import all_stores
from rulebook.tape import Question


def may_answer(member: Viewer, event: Event, question: Question) -> bool:
    return member.is_gm or (question.who == "player" and event.insider_id == member.user_id)


def may_cancel(member: Viewer, event: Event) -> bool:
    return member.is_gm or (event.user_id == event.insider_id == member.user_id and not event.tape)


def may_undo(member: Viewer, event: Event) -> bool:
    own = event.user_id == member.user_id and (not event.subject or event.insider_id == member.user_id)
    return member.is_gm or (own and not event.tape and not _is_for_gms_to_undo(event))


def _is_for_gms_to_undo(event: Event) -> bool:
    kinds = {kind for kind, store in all_stores().items() if store.gm_undoes}
    return any(part["kind"] in kinds for part in event.snapshots or ())
