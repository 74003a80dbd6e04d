"""The catalogue's printouts in the API. The pages call these same functions."""

from dataclasses import replace
from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Field, Query, Schema

from campaign import plugins
from campaign.errors import NotFound
from campaign.membership import access
from campaign.models import Member
from campaign.web.answers import Answer, sending
from campaign.web.routing import Router
from campaign.web.schemas import Body, Id
from spells import entries
from spells.api import require_system, system_meant
from spells.printing import documents, downloads
from spells.printing.downloads import PrintCheck, Printing
from spells.printing.printers import SpellPrinter, printer_of

router = Router(tags=["Printing"])


PDF = sending("application/pdf")
TEXT = sending("text/plain")


class OfGame(Schema):
    system: str = Field("", description="Needed unless the campaign has only one.")


class GamePrinting(Printing, OfGame):
    pass


class Selection(Printing):
    system: str = ""
    q: str = ""
    spell: list[Id] = Field(
        [],
        max_length=documents.MOST_SPELLS,
        description="Repeat it for each spell. Without it, all that match.",
    )
    layout: Literal["book", "cards"] = "book"
    secrets: bool = Field(False, description="For the GM: also the secret spells that `spell` doesn’t name.")


class Paste(Body):
    system: str
    text: str


class Pasted(Answer):
    spell: dict[str, Any]
    """The body that would create the spell."""
    warnings: list[str]
    understood: dict[str, str]


def game_printer(member: Member, system: str) -> SpellPrinter[Any]:
    return printer_of(member.campaign_id, system_meant(member, system))


@router.get("/spells/{id:spell_id}/form.pdf", response=PrintCheck, openapi_extra=PDF)
def spell_form(request: HttpRequest, spell_id: int, asked: Query[Printing]) -> HttpResponse:
    member, entry = entries.fetch(request, spell_id)
    return downloads.pdf(request, member, documents.form(entry), asked)


@router.get("/spells/{id:spell_id}/form.txt", openapi_extra=TEXT)
def spell_text(request: HttpRequest, spell_id: int) -> HttpResponse:
    _, entry = entries.fetch(request, spell_id)
    return downloads.text(entry.name, documents.plain_form(entry))


@router.get("/campaigns/{id:campaign_id}/spells.pdf", response=PrintCheck, openapi_extra=PDF)
def selection(request: HttpRequest, campaign_id: int, asked: Query[Selection]) -> HttpResponse:
    """Spells of the catalogue, as a book with a contents page or as cards."""
    member = access.member(request, campaign_id)
    system = require_system(member, asked.system) if asked.system else ""
    if asked.spell:
        rows = entries.visible(member).filter(pk__in=asked.spell).order_by(*entries.ORDER)
    else:
        rows = entries.to_hand_out(member, entries.catalogue(member, system, asked.q), secrets=asked.secrets)
    spells = entries.read(rows[: documents.MOST_SPELLS + 1])
    if len(spells) < len(set(asked.spell)):
        raise NotFound("spell")
    name = spells[0].name if len(spells) == 1 else member.campaign.name
    if asked.layout == "cards":
        return downloads.pdf(request, member, documents.cards(f"{name} cards", spells), asked)
    return downloads.pdf(request, member, documents.book(f"Spells of {member.campaign.name}", spells), asked)


@router.get("/campaigns/{id:campaign_id}/blank-form.pdf", response=PrintCheck, openapi_extra=PDF)
def blank_form(request: HttpRequest, campaign_id: int, asked: Query[GamePrinting]) -> HttpResponse:
    member = access.member(request, campaign_id)
    return downloads.pdf(request, member, documents.blank_form(game_printer(member, asked.system)), asked)


@router.get("/campaigns/{id:campaign_id}/blank-form.txt", openapi_extra=TEXT)
def blank_text(request: HttpRequest, campaign_id: int, asked: Query[OfGame]) -> HttpResponse:
    printer = game_printer(access.member(request, campaign_id), asked.system)
    return downloads.text(f"{printer.game} spell form", documents.plain_form_of(printer, None, ""))


@router.get("/campaigns/{id:campaign_id}/reference.pdf", response=PrintCheck, openapi_extra=PDF)
def table_reference(request: HttpRequest, campaign_id: int, asked: Query[GamePrinting]) -> HttpResponse:
    member = access.member(request, campaign_id)
    document = documents.reference(member.campaign, game_printer(member, asked.system))
    added = [page for pages in plugins.shared("after_reference") for page in pages(member.campaign)]
    return downloads.pdf(request, member, replace(document, parts=[*document.parts, *added]), asked)


@router.post("/campaigns/{id:campaign_id}/spells/read", response=Pasted)
def read_pasted_form(request: HttpRequest, campaign_id: int, body: Paste) -> Pasted:
    """Reads a plain-text form and saves nothing. `spell` is the body that would create it."""
    printer = game_printer(access.member(request, campaign_id), body.system)
    pasted = printer.read(body.text)
    spell = {"system": printer.system, **pasted.fields}
    return Pasted.of(pasted, spell=spell, understood=dict(pasted.understood))
