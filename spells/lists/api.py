"""Downloading spell lists through the API."""

from django.http import HttpRequest, HttpResponseBase

from campaign.membership import access
from campaign.web.answers import sending
from campaign.web.routing import Router
from spells.api import system_meant
from spells.lists import exporting

router = Router(tags=["Spell lists"])


def _offer(stem: str, extension: str, summary: str) -> None:
    def export(
        request: HttpRequest, campaign_id: int, system: str = "", secrets: bool = False
    ) -> HttpResponseBase:
        """A GM’s list has the secret spells only with `secrets`."""
        member = access.member(request, campaign_id)
        return exporting.download(member, system_meant(member, system), extension, secrets=secrets)

    def template(request: HttpRequest, campaign_id: int, system: str = "") -> HttpResponseBase:
        member = access.member(request, campaign_id)
        return exporting.download(member, system_meant(member, system), extension, template=True)

    router.get(
        f"/campaigns/{{id:campaign_id}}/spells/{stem}.{extension}",
        summary=f"{summary}, as {extension.upper()}",
        operation_id=f"{stem}_spells_{extension}",
        url_name=f"{stem}-spells-{extension}",
        openapi_extra=sending(exporting.TYPES[extension].split(";")[0]),
    )(template if stem == "template" else export)


for _extension in exporting.TYPES:
    _offer("export", _extension, "The approved spells")
    _offer("template", _extension, "An empty list with every heading")
