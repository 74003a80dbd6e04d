"""Writing spells. A GM's text takes effect at once; a player's goes to the GM."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from campaign import log
from campaign.errors import Conflict, Forbidden
from campaign.membership import access
from campaign.models import Event, Member, Mention
from characters.approvals import proposals, requests, returning
from characters.engine import journal
from characters.engine.action import ActionBody, Outcome, action
from characters.engine.play import Play
from characters.engine.shared_stores import REQUESTS, RequestState
from characters.engine.systems import LearningKind, find_action
from characters.models import Character, Request
from rulebook import words
from rulebook.refusal import Refusal
from spells import entries, shelving, writing
from spells.entries import Entry
from spells.kinds import SpellText, kind_of
from spells.models import Spell
from spells.writing import CATALOGUE, note


def create(member: Member, system: str, text: SpellText, *, secret: bool = False) -> Entry:
    with log.locked(member) as campaign:
        if secret or not kind_of(system).players_draft:
            access.require_gm(member, "keep a spell secret" if secret else "save this game’s spells")
        text.require_plain_dice()
        writing.require_free_name(_name_rivals(member, system), text.name)
        author = None if member.is_gm else member.user
        [spell] = writing.create(
            campaign, system, [text], approved=member.is_gm, author=author, secret=secret
        )
        if member.is_gm:
            note(member, system, f"adds {text.name} to the catalogue", spell)
        return entries.find(member, spell.pk)


def edit(
    member: Member,
    spell_id: int,
    changes: dict[str, Any],
    *,
    revision: int | None = None,
    secret: bool | None = None,
    archived: bool | None = None,
) -> Entry:
    """Changes a spell. Raises Conflict if `revision`, the one that the editor was opened on, is out of date."""
    with log.locked(member):
        entry = editable(member, spell_id)
        spell, base = entry.spell, starting_point(member, entry)
        if revision is not None and revision != base.revision.number:
            raise Conflict("stale", f"{entry.name} has been edited since you opened it.")
        text = kind_of(spell.system).text.read({**base.text.model_dump(), **changes})
        text.require_plain_dice(base.text)
        if text != base.text:
            _revise(member, entry, text)
        if (secret, archived) != (None, None):
            shelving.change(member, [spell_id], secret=secret, archived=archived)
        return entries.find(member, spell_id)


def starting_point(member: Member, entry: Entry) -> Entry:
    """Returns the text that an edit starts from. A GM's leaves out a player's unapproved changes."""
    return entry if member.is_gm else proposals.authors_text(entry)


@action("propose", "Submit", group="other")
def propose(play: Play, body: ActionBody, spell_id: int) -> Outcome:
    """Puts the author's latest text before the GM, in the spell's one open proposal. A GM's is approved."""
    listed = editable(play.member, spell_id)
    entry, waiting = entries.latest(listed), proposals.open_requests(listed.spell)
    own = next((asked for asked in waiting if asked.kind == requests.PROPOSAL), None)
    if own:
        play.used.add(entry.key)
    if own and play.by_gm:
        return requests.approve(play, own, requests.approval_body()())
    if entry.spell.current_id == entry.revision.id and not own:
        raise Conflict("already-decided", f"{entry.name} is approved as it stands.")
    if own:
        return _amend(play, own, listed, entry)
    if waiting and not play.by_gm:
        summary = f"{play.member.user.name}’s {entry.name} is with the GM, as part of an earlier request."
        return Outcome(summary, {"request": waiting[0].key})
    unasked = ""
    if entry.spell.is_draft and not play.by_gm:
        outcome, unasked = _ask_to_learn_again(play, entry)
        if outcome:
            return replace(outcome, summary=outcome.summary + unasked)
    title = f"the new spell {entry.name}" if entry.spell.is_draft else f"a change to {entry.name}"
    terms = {} if entry.spell.is_draft else {"was": proposals.replaced_values(listed, entry)}
    outcome = requests.submit(play, entry.spell.system, requests.PROPOSAL, title, entry=entry, terms=terms)
    return replace(outcome, summary=outcome.summary + unasked)


def _ask_to_learn_again(play: Play, draft: Entry) -> tuple[Outcome | None, str]:
    """Renews the requests to learn a draft that were returned with it.

    Returns the outcome, if any could be renewed, and a sentence for each that couldn't.
    """
    system, outcomes, unasked, actor = draft.spell.system, [], "", ""
    for asked in returning.to_renew(draft):
        kind, character = requests.kind_for(asked), play.characters[asked.character or ""]
        if not (isinstance(kind, LearningKind) and play.may_act(character)):
            continue
        learn, play.actor_key = find_action(system, "learn"), character.key
        try:
            outcomes.append(
                learn.run(play, learn.body.read({"spell": draft.id, **kind.asked_again(play, asked)}))
            )
        except Refusal as refusal:
            reason = f" {refusal.report}" if character.seen_as == Character.Visibility.OPEN else ""
            unasked += f" {character.name} can’t ask to learn it as it is now.{reason}"
        else:
            actor = character.key
        play.used.add(character.key)
    play.actor_key = actor
    if not outcomes:
        return None, unasked
    return replace(outcomes[-1], summary=" ".join(each.summary for each in outcomes)), unasked


def _amend(play: Play, asked: RequestState, listed: Entry, latest: Entry) -> Outcome:
    """Makes a waiting change ask for the author's latest text. A field keeps the value that it first replaced."""
    if latest.revision.key in (asked.revision, listed.revision.key):
        raise Conflict("already-asked", f"{latest.name} is already waiting for the GM.")
    replaced = proposals.replaced_values(listed, latest)
    if not replaced:
        return requests.close(play, asked, "withdraw", "Nothing is left to change.")
    merge = proposals.merge_of(asked, listed)
    earlier = dict(merge.was)
    if proposals.PARTS not in merge.conflicts:  # The author's parts by now include the GM's changes to them.
        earlier.pop(proposals.PARTS, None)
    was = {name: earlier.get(name, value) for name, value in replaced.items()}
    play.put(REQUESTS, asked.key, replace(asked, revision=latest.revision.key, terms={"was": was}))
    return Outcome(f"{play.member.user.name} amends the request for {asked.title}.", {"request": asked.key})


def remove(member: Member, spell_id: int) -> bool:
    """Deletes a spell that nothing refers to, and archives any other. Returns whether it was deleted."""
    with log.locked(member):
        entry = removable(member, spell_id)
        if entry.spell.is_draft and _pending(entry.spell).exists():
            raise Refusal("pending", f"{entry.name} is waiting for the GM. Withdraw or decide that first.")
        deleted = _discard(member, Spell.objects.filter(pk=spell_id)) == 1
        if member.is_gm:
            note(member, entry.spell.system, f"{'deletes' if deleted else 'archives'} {entry.name}")
        return deleted


def remove_house_spells(member: Member, system: str) -> int:
    with log.locked(member):
        access.require_gm(member, "remove the house spells")
        house = writing.listed(member.campaign_id, system).filter(origin=Spell.Origin.HOUSE)
        ids = list(house.values_list("pk", flat=True))
        _discard(member, Spell.objects.filter(pk__in=ids))
        note(member, system, f"removes {words.count(len(ids), 'house spell')}")
        return len(ids)


def _revise(member: Member, entry: Entry, text: SpellText) -> None:
    spell = entry.spell
    if not spell.is_draft or text.name != entry.name:
        writing.require_free_name(_name_rivals(member, spell.system).exclude(pk=spell.pk), text.name, spell)
    revised = writing.revise(spell, text)
    if spell.is_draft:
        if spell.submitted:  # Its requests follow the draft, so there is nothing more to ask.
            summary = f"{member.user.name} edits the proposal for {text.name}."
            author = None if member.is_gm else member.user_id
            log.record(
                member, CATALOGUE, summary, system=spell.system, audience=Event.Audience.GM, insider_id=author
            )
    elif member.is_gm:
        writing.publish(revised)
        note(member, spell.system, f"edits {text.name}", spell)
    else:
        if text != entry.text or proposals.open_requests(spell):
            journal.perform(member, propose, spell_id=spell.pk)
        if text == entry.text:
            Spell.objects.filter(pk=spell.pk).update(latest=spell.current_id)


def editable(member: Member, spell_id: int) -> Entry:
    entry = entries.find(member, spell_id)
    if not entries.may_edit(member, entry.spell):
        raise Forbidden(
            f"Only the GM can change {entry.name}. You can start a spell of your own from a copy."
        )
    return entry


def removable(member: Member, spell_id: int) -> Entry:
    entry = editable(member, spell_id)
    if not entry.spell.is_draft:
        access.require_gm(member, "take an approved spell out of the catalogue")
    return entry


def _name_rivals(member: Member, system: str) -> QuerySet[Spell]:
    """Returns the spells that a name must differ from: for a player, those they see. Approval checks the rest."""
    return writing.listed(member.campaign_id, system) if member.is_gm else entries.catalogue(member, system)


def _pending(spell: Spell) -> QuerySet[Request]:
    return Request.objects.filter(spell=spell, status=Request.Status.PENDING)


def _discard(member: Member, spells: QuerySet[Spell]) -> int:
    """Archives the spells that have been in play, deletes the rest, and returns how many it deleted."""
    # Sheets, requests and undo refer to a spell only through events that mention it.
    in_play = Mention.objects.filter(campaign_id=member.campaign_id, subject__in=spells.values("key"))
    used = set(in_play.exclude(event__kind=CATALOGUE).values_list("subject", flat=True).distinct())
    spells.filter(key__in=used).update(archived=True)
    _, deleted = spells.exclude(key__in=used).delete()
    return deleted.get(Spell._meta.label, 0)
