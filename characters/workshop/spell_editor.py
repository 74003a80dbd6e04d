"""Writing a spell, submitting it, and taking it out of the catalogue."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign import errors
from campaign.changes import ABSENT, Clash, Rebased
from campaign.membership import access
from campaign.models import Member
from campaign.text import name_of_copy
from campaign.web import responses
from campaign.web.editors import Editor, Values
from campaign.web.forms import BodyForm
from campaign.web.idempotency import acts_once_itself
from campaign.web.responses import get_or_post, number
from characters.approvals import authoring, proposals
from characters.engine import journal
from characters.engine.systems import all_systems, find_action
from characters.engine.world import World
from characters.sheets.views.acting import outcome
from characters.workshop import checklist
from characters.workshop.checklist import Checklist, Progress
from rulebook import words
from rulebook.parts.part import MOST_PARTS
from rulebook.refusal import Refusal
from spells import entries
from spells.entries import Entry
from spells.kinds import kind_of
from spells.parts import merging, rows, wording
from spells.parts.section import SpellForm
from spells.parts.text import PartText


class NewSpellEditor(Editor):
    """Writes a new spell, which `start` may give the first values of."""

    def __init__(self, request: HttpRequest, member: Member, system: str, start: Values) -> None:
        super().__init__(request, member)
        self.system, self.kind, self.start = system, kind_of(system), start
        self.context: dict[str, Any] = {"title": "New spell", "section": "spells", "system": system}
        self.checklist = Checklist.posted(member, system, request.POST)

    def stored(self) -> Values:
        return {}

    def form(self, data: Any, values: Values) -> SpellForm:
        values = values or self.start
        initial = self.kind.form.typed(values) if values else {}
        return self.kind.form(data, body_type=self.kind.text, member=self.member, initial=initial)

    def typed(self, form: BodyForm) -> Values:
        secret = {"secret": "secret" in self.request.POST} if self.member.is_gm else {}
        return super().typed(form) | secret

    def save(self, changed: Values) -> HttpResponse:
        return self.saved(self.create(changed))

    def require_answers(self) -> None:
        if self.checklist and (asked := self.checklist.open):
            count = words.count(len(asked), "question")
            raise Refusal(
                "unanswered", f"Nothing is saved yet. First settle {count} about the pasted form, below."
            )

    def create(self, values: Values) -> Entry:
        self.require_answers()
        secret = values.pop("secret", False)
        return authoring.create(self.member, self.system, self.kind.text.read(values), secret=secret)

    def saved(self, entry: Entry) -> HttpResponse:
        return responses.go(self.request, reverse("spell", args=[entry.id]), f"Saved.{self.remark}")

    def show(self, context: dict[str, Any], status: int) -> HttpResponse:
        if context["form"].is_bound:
            secret = "secret" in self.request.POST
        elif "pasted" in self.request.POST:
            # Without scripts, the tick isn't sent along with the pasted text.
            secret = "secret" in self.request.POST or (self.start | self.stored()).get("secret", False)
        else:
            secret = (self.start | context["values"]).get("secret", False)
        context |= self.context | {"secret": secret, "checklist": self.checklist}
        return responses.form_page(self.request, self.member, self.kind.editor_template, context, status)

    def respond(self) -> HttpResponse:
        if rows.asks_for_a_change(self.request.POST):
            return self._change_rows()
        if self.checklist and checklist.ANSWER in self.request.POST:
            self.checklist, posted = self.checklist.answered(self.request.POST)
            form = self.form(posted, self.stored()).without_faults()
            return self.show({"form": form, "base": posted.get("base", "")}, 200)
        if "pasted" not in self.request.POST:
            return super().respond()
        stored, fresh = (
            self.stored(),
            Checklist(self.member, self.system, Progress(text=self.request.POST["pasted"])),
        )
        try:
            fields = fresh.pasted.fields
        except Refusal as refusal:
            return self.reopen(stored, stored, 422, paste_fault=refusal.message)
        self.checklist = fresh
        return self.reopen(stored, fields)

    def _change_rows(self) -> HttpResponse:
        """Draws the form again with a part added or removed, and saves nothing."""
        posted, added = rows.changed(self.request.POST)
        form = self.form(posted, self.stored()).without_faults()
        if added:
            form.part_forms[-1].take_focus()
        if responses.is_htmx(self.request):
            return render(self.request, "spells/_part_rows.html", {"form": form})
        return self.show({"form": form, "base": posted.get("base", "")}, 200)


class SpellEditor(NewSpellEditor):
    def __init__(self, request: HttpRequest, spell_id: int) -> None:
        member, entry = entries.fetch(request, spell_id)
        super().__init__(request, member, entry.spell.system, {})
        self.spell_id = entry.id
        self.context |= {"title": f"Edit {entry.name}", "entry": entry}

    def stored(self) -> Values:
        entry = authoring.starting_point(self.member, authoring.editable(self.member, self.spell_id))
        return proposals.values_of(entry) | {"secret": entry.spell.secret}

    def rebase(self, base: Values, typed: Values, stored: Values, long_texts: set[str]) -> Rebased:
        """Merges the parts one by one, so that only a part that both have changed is a clash."""
        if "parts" not in base or "parts" not in typed:
            return super().rebase(base, typed, stored, long_texts)
        merged = merging.merge(base["parts"], typed["parts"], stored["parts"])
        rebased = super().rebase(base, typed | {"parts": base["parts"]}, stored, long_texts)
        rebased.values["parts"] = merged.parts
        for theirs in merged.overruled:
            worded = wording.lines([PartText.read(theirs)], self.system)[0] if theirs else ABSENT
            rebased.clashes.append(Clash(("parts",), worded))
        if len(merged.parts) > MOST_PARTS:
            rebased.faults.append(f"With their parts it has too many. A spell can have at most {MOST_PARTS}.")
        return rebased

    def has_more_readers(self, base: Values, stored: Values) -> bool:
        return base["secret"] and not stored["secret"]

    def save(self, changed: Values) -> HttpResponse:
        self.require_answers()
        secret = changed.pop("secret", None)
        return self.saved(authoring.edit(self.member, self.spell_id, changed, secret=secret))


class WriteUpEditor(NewSpellEditor):
    """Writes a new spell from a notebook's entry, and asks for it in the entry's place."""

    def __init__(self, request: HttpRequest, member: Member, system: str, note: int) -> None:
        world, game = World(member), all_systems()[system]
        self.note, self.learner = note, world.character(number(request.GET.get("character")) or 0)
        world.require_control(self.learner)
        if system not in world.systems_of(self.learner):
            raise errors.NotFound("sheet")
        super().__init__(request, member, system, game.noted_spell(world, self.learner, note))
        self.context |= {"title": "Write up a spell", "learner": self.learner}

    def save(self, changed: Values) -> HttpResponse:
        learn, asked = (
            find_action(self.system, "learn"),
            {"spell": self.create(changed).id, "notebook": self.note},
        )
        try:
            event = journal.perform(
                self.member, learn, learn.body.read(asked), system=self.system, actor=self.learner
            )
        except Refusal:  # The spell is kept, and the panel says what is in the way.
            panel = reverse("act", args=[self.learner.pk, self.system, "learn"], query=asked)
            return responses.go(self.request, panel, "Saved.")
        return responses.go(self.request, reverse("tab", args=[self.learner.pk, self.system]), event.summary)


@acts_once_itself
@get_or_post
def new(request: HttpRequest, campaign_id: int, system: str) -> HttpResponse:
    member = access.playing(request, campaign_id, system)
    if not kind_of(system).players_draft:
        access.require_gm(member, "save this game’s spells")
    if note := number(request.GET.get("notebook")):
        return WriteUpEditor(request, member, system, note).respond()
    start: Values = {}
    if original_id := number(request.GET.get("copy")):
        original = entries.find(member, original_id)
        if original.spell.system == system:
            start = proposals.values_of(original) | {"name": name_of_copy(original.name)}
            start["secret"] = original.spell.secret
    return NewSpellEditor(request, member, system, start).respond()


@require_POST
def submit(request: HttpRequest, spell_id: int) -> HttpResponse:
    member, _ = entries.fetch(request, spell_id)
    return outcome(request, member, journal.perform(member, authoring.propose, spell_id=spell_id))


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
def remove_house_spells(request: HttpRequest, campaign_id: int, system: str) -> HttpResponse:
    member = access.gm(request, campaign_id)
    access.require_system(member, system)
    if request.method == "GET":
        lead = "The game’s own spells and yours stay. Anyone who knows a house spell keeps it."
        return _confirm(request, member, "Remove the house spells?", lead)
    removed = authoring.remove_house_spells(member, system)
    text = f"Removed {words.count(removed, 'house spell')}."
    return responses.go(request, _catalogue_url(member, system), text)


def _confirm(request: HttpRequest, member: Member, title: str, lead: str) -> HttpResponse:
    context = {"title": title, "lead": lead, "button": "Remove", "danger": True}
    return responses.panel(request, member, "_form_panel.html", context)


def _catalogue_url(member: Member, system: str) -> str:
    return f"{reverse('catalogue', args=[member.campaign_id])}?system={system}"
