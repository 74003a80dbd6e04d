"""The root of the JSON API, which gathers each app's routes."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation
from ninja.security import HttpBearer

import characters.catalogue.api
import characters.workshop.spells_api  # noqa: F401  (Both add their routes to the router of `spells.api`.)
from campaign import errors
from campaign.web import schemas
from campaign.web.refusals import explain
from characters.engine.systems import all_systems
from spellwright import openapi

ROUTERS = [
    "campaign.api.accounts.router",
    "campaign.api.invites.router",
    "spells.api.router",
    "spells.lists.api.router",
    "spells.printing.api.router",
    "gamenight.campaigns.api.router",
    "gamenight.campaigns.members_api.router",
    "characters.sheets.api.characters.router",
    "characters.sheets.api.actions.router",
    "characters.sheets.api.combat.router",
    "characters.sheets.api.events.router",
    "characters.sheets.api.requests.router",
    "characters.sheets.portraits.api.router",
    "characters.sheets.printing.api.router",
    "characters.newcomers.api.router",
    "characters.plans.api.router",
    "characters.workshop.api.router",
    "gamenight.fights.api.router",
    "gamenight.nights.api.router",
    "gamenight.notes.api.router",
    "gamenight.search.api.router",
    "gamenight.discord.api.router",
    "gamenight.calls.api.router",
    "gamenight.downtime.api.router",
    "gamenight.table_view.api.router",
    "transfer.api.router",
    "transfer.spell_lists.router",
    "transfer.packs.api.router",
    "transfer.packs.house.router",
    "spellwright.backups.views.router",
]
# Clients are generated from the operations' ids, so these start as they were released, wherever their code is.
ID_PREFIXES = {
    "characters.catalogue.api": "spells.api",
    "characters.cosmos.schools.api": "characters.cosmos.api",
    "characters.sheets.api.characters": "characters.api.characters",
    "characters.sheets.api.combat": "characters.api.combat",
    "characters.sheets.api.events": "characters.api.events",
    "characters.sheets.api.requests": "characters.api.requests",
    "characters.sheets.portraits.api": "characters.portraits.api",
    "characters.sheets.printing.api": "characters.printing.api",
    "characters.workshop.spells_api": "characters.api.spells",
    "gamenight.campaigns.api": "characters.api.campaigns",
    "gamenight.campaigns.members_api": "characters.api.people",
    "gamenight.discord.api": "characters.notifications.api",
    "gamenight.fights.api": "characters.fights.api",
    "gamenight.nights.api": "characters.nights.api",
    "gamenight.notes.api": "characters.notes.api",
    "transfer.api": "characters.files.api",
    "transfer.packs.house": "characters.api.spells",
    "transfer.spell_lists": "spells.lists.api",
}


class Bearer(HttpBearer):
    """Declares the scheme. `campaign.web.middleware.GateMiddleware` has already found the token's account."""

    def authenticate(self, request: HttpRequest, token: str) -> Any:
        return request.user if request.user.is_authenticated else None


class API(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**options)
        openapi.complete(schema)
        return schema

    def get_openapi_operation_id(self, operation: Operation) -> str:
        view = operation.view_func
        return f"{ID_PREFIXES.get(view.__module__, view.__module__)}_{view.__name__}".replace(".", "_")


api = API(
    title="Spellwright",
    version="1",
    urls_namespace="api",
    auth=Bearer(),
    docs_url=None,
    parser=schemas.StrictParser(),
)
for path in ROUTERS:
    api.add_router("", path)
for system in all_systems().values():
    for router in system.routers:
        api.add_router("", router)


@api.exception_handler(AuthenticationError)
def _no_token(request: HttpRequest, error: Exception) -> HttpResponse:
    return explain(request, errors.Unauthorized())


@api.exception_handler(ValidationError)
def _bad_fields(request: HttpRequest, error: ValidationError) -> HttpResponse:
    faults = []
    for fault in error.errors:
        # Ninja's path starts with where the field came from, and for a body the name of the view's argument.
        source, *path = fault["loc"]
        faults.append({**fault, "loc": path[1:] if source == "body" else path})
    return explain(request, errors.BadInput(schemas.reasons(faults)))


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    cause = error.__cause__
    return explain(request, cause if isinstance(cause, errors.Problem) else errors.BadInput(error.message))


# Everything else goes on to the middleware, which answers pages and the API alike.
@api.exception_handler(Exception)
def _pass_on(request: HttpRequest, error: Exception) -> HttpResponse:
    raise error
