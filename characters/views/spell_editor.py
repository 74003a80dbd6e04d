"""Writing a spell, submitting it, and taking it out of the catalogue."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign import errors
from campaign.membership import access
from campaign.models import Member
from campaign.text import name_of_copy
from campaign.web import responses
from campaign.web.responses import get_or_post, number
from characters.actions import authoring
from characters.engine import journal
from characters.engine.systems import all_systems, find_action
from characters.engine.world import World
from characters.views.acting import outcome
from rulebook import words
from rulebook.refusal import Refusal
from spells import entries, writing
from spells.entries import Entry
from spells.kinds import kind_of
from spells.printing.printers import printer_of


@get_or_post
def new(request: HttpRequest, campaign_id: int, system: str) -> HttpResponse:
    member = access.playing(request, campaign_id, system)
    if not kind_of(system).players_draft:
        access.require_gm(member, "save this game’s spells")
    if note := number(request.GET.get("notebook")):
        return _write_up(request, member, system, note)
    start: dict[str, Any] = {}
    if original_id := number(request.GET.get("copy")):
        original = entries.find(member, original_id)
        if original.spell.system == system:
            start = {**original.text.model_dump(mode="json"), "name": name_of_copy(original.name)}

    def save(text: Any) -> HttpResponse:
        return _saved(request, authoring.create(member, system, text, secret="secret" in request.POST))

    return _editor(request, member, system, start, save, {"title": "New spell"})


@get_or_post
def edit(request: HttpRequest, spell_id: int) -> HttpResponse:
    member, entry = entries.fetch(request, spell_id)
    base = authoring.starting_point(member, authoring.editable(member, spell_id))

    def save(text: Any) -> HttpResponse:
        secret = "secret" in request.POST if member.is_gm else None
        revision = number(request.POST.get("revision"))
        changes = text.model_dump(exclude_unset=True)
        return _saved(request, authoring.edit(member, spell_id, changes, revision=revision, secret=secret))

    context = {"title": f"Edit {entry.name}", "entry": entry, "revision": base.revision.number}
    return _editor(request, member, entry.spell.system, base.text.model_dump(mode="json"), save, context)


@require_POST
def submit(request: HttpRequest, spell_id: int) -> HttpResponse:
    member, _ = entries.fetch(request, spell_id)
    return outcome(request, member, authoring.propose(member, spell_id))


@get_or_post
def remove(request: HttpRequest, spell_id: int) -> HttpResponse:
    member, _ = entries.fetch(request, spell_id)
    entry = authoring.removable(member, spell_id)
    if request.method == "GET":
        lead = (
            "A spell that has been in play is archived, and those who know it keep it. Any other is deleted."
        )
        return _confirm(request, member, f"Remove {entry.name}?", lead)
    deleted = authoring.remove(member, spell_id)
    text = f"{entry.name} was {'deleted' if deleted else 'archived'}."
    return responses.go(request, _catalogue_url(member, entry.spell.system), text)


@require_POST
def restore(request: HttpRequest, spell_id: int) -> HttpResponse:
    member, _ = entries.fetch(request, spell_id)
    access.require_gm(member, "restore a spell")
    entry = authoring.edit(member, spell_id, {}, archived=False)
    back = reverse("spell", args=[spell_id])
    return responses.done(request, f"{entry.name} is back in the catalogue.", back)


@get_or_post
def add_house_spells(request: HttpRequest, campaign_id: int, system: str) -> HttpResponse:
    member = access.gm(request, campaign_id)
    access.require_system(member, system)
    if request.method == "GET":
        names = [text.name for text in writing.missing_house_spells(campaign_id, system)]
        lead = f"This adds {words.listed(names)}." if names else "The catalogue has them all."
        context = {"title": "Add the house spells?", "lead": lead, "button": "Add"}
        return responses.panel(request, member, "_form_panel.html", context)
    text = f"Added {words.count(authoring.add_house_spells(member, system), 'house spell')}."
    return responses.go(request, _catalogue_url(member, system), text)


@get_or_post
def remove_house_spells(request: HttpRequest, campaign_id: int, system: str) -> HttpResponse:
    member = access.gm(request, campaign_id)
    access.require_system(member, system)
    if request.method == "GET":
        lead = "The game’s own spells and yours stay. Anyone who knows a house spell keeps it."
        return _confirm(request, member, "Remove the house spells?", lead)
    removed = authoring.remove_house_spells(member, system)
    text = f"Removed {words.count(removed, 'house spell')}."
    return responses.go(request, _catalogue_url(member, system), text)


def _write_up(request: HttpRequest, member: Member, system: str, note: int) -> HttpResponse:
    """Writes a new spell from a notebook's entry, and asks for it in the entry's place."""
    world, game = World(member), all_systems()[system]
    character = world.character(number(request.GET.get("character")) or 0)
    world.require_control(character)
    if system not in world.systems_of(character):
        raise errors.NotFound("sheet")
    start = game.noted_spell(world.state(game.store, character.key), note)

    def save(text: Any) -> HttpResponse:
        entry = authoring.create(member, system, text, secret="secret" in request.POST)
        learn, asked = find_action(system, "learn"), {"spell": entry.id, "notebook": note}
        try:
            event = journal.perform(member, learn, learn.body.read(asked), system=system, actor=character)
        except Refusal:  # The spell is kept, and the panel says what is in the way.
            return responses.go(
                request, reverse("act", args=[character.pk, system, "learn"], query=asked), "Saved."
            )
        return responses.go(request, reverse("tab", args=[character.pk, system]), event.summary)

    return _editor(request, member, system, start, save, {"title": "Write up a spell", "learner": character})


def _editor(
    request: HttpRequest,
    member: Member,
    system: str,
    start: dict[str, Any],
    save: Callable[[Any], HttpResponse],
    context: dict[str, Any],
) -> HttpResponse:
    kind = kind_of(system)
    posted, status = responses.posted(request), responses.status_for(request)
    if "pasted" in request.POST:
        posted = None
        try:
            context["pasted"] = printer_of(member.campaign_id, system).read(request.POST["pasted"])
            start, status = context["pasted"].fields, 200
        except Refusal as refusal:
            context["paste_fault"] = refusal.message
    initial = kind.form.typed(start) if start else {}
    form = kind.form(posted, body_type=kind.text, member=member, initial=initial)
    opened_on = request.POST.get("revision", context.get("revision"))
    if form.is_valid():
        try:
            return save(form.body)
        except Refusal as refusal:
            status, message = errors.status_of(refusal), refusal.message
            if refusal.code == "stale":
                message += " Your text is kept below: saving it again replaces that edit."
                opened_on = context["revision"]
            form.add_error("name" if refusal.code == "duplicate-name" else None, message)
    was_secret = context["entry"].spell.secret if "entry" in context else False
    secret = "secret" in request.POST if form.is_bound else was_secret
    context |= {"section": "spells", "system": system, "form": form, "revision": opened_on, "secret": secret}
    return responses.page(request, member, kind.editor_template, context, status)


def _saved(request: HttpRequest, entry: Entry) -> HttpResponse:
    return responses.go(request, reverse("spell", args=[entry.id]), "Saved.")


def _confirm(request: HttpRequest, member: Member, title: str, lead: str) -> HttpResponse:
    context = {"title": title, "lead": lead, "button": "Remove", "danger": True}
    return responses.panel(request, member, "_form_panel.html", context)


def _catalogue_url(member: Member, system: str) -> str:
    return f"{reverse('catalogue', args=[member.campaign_id])}?system={system}"
