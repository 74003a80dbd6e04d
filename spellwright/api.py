"""The root of the JSON API, which gathers each app's routes."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.security import HttpBearer

import campaign.api
import characters.api
import characters.fights.api
import characters.files.api
import characters.newcomers.api
import characters.nights.api
import characters.notes.api
import characters.notifications.api
import characters.plans.api
import characters.portraits.api
import spells.api
import spells.lists.api
from campaign import errors
from campaign.web import schemas
from campaign.web.refusals import explain
from spellwright import openapi
from spellwright.backups import views as backups


class Bearer(HttpBearer):
    """Declares the scheme. `campaign.web.middleware.GateMiddleware` has already found the token's account."""

    def authenticate(self, request: HttpRequest, token: str) -> Any:
        return request.user if request.user.is_authenticated else None


class API(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**options)
        openapi.complete(schema)
        return schema


api = API(
    title="Spellwright",
    version="1",
    urls_namespace="api",
    auth=Bearer(),
    docs_url=None,
    parser=schemas.StrictParser(),
)
for app in (campaign.api, spells.api, spells.lists.api, characters.api, characters.files.api):
    for router in app.ROUTERS:
        api.add_router("", router)
for feature in (
    characters.plans.api,
    characters.fights.api,
    characters.newcomers.api,
    characters.nights.api,
    characters.notes.api,
    characters.notifications.api,
    characters.portraits.api,
    backups,
):
    api.add_router("", feature.router)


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
