"""The TV's link in the API."""

from django.http import HttpRequest

from campaign.membership import access
from campaign.web.answers import Answer
from campaign.web.idempotency import shown_once
from campaign.web.routing import Router
from campaign.web.schemas import Body
from gamenight.table_view import linking, models

router = Router(tags=["The TV"])
PATH = "/campaigns/{id:campaign_id}/table-view"


class TableView(Answer):
    url: str | None
    """A page that needs no account, or null while there is no link."""
    note: int | None
    invite: int | None


def _answer(request: HttpRequest, view: models.TableView | None) -> TableView:
    if view is None:
        return TableView(url=None, note=None, invite=None)
    note, invite = linking.note_on(view), linking.invite_on(view)
    return TableView(
        url=linking.link(request, view).url,
        note=note.pk if note else None,
        invite=invite.pk if invite else None,
    )


@router.get(PATH, response=TableView, url_name="table-view")
def get_table_view(request: HttpRequest, campaign_id: int) -> TableView:
    return _answer(request, linking.of(access.member(request, campaign_id)))


@router.post(PATH, response=TableView, url_name="table-view")
def make_table_view(request: HttpRequest, campaign_id: int, body: Body) -> TableView:
    """Makes a link, and ends the one before it."""
    view = linking.create(access.member(request, campaign_id))
    shown_once(request, linking.link(request, view).url)
    return _answer(request, view)


@router.patch(PATH, response=TableView, url_name="table-view")
def change_table_view(request: HttpRequest, campaign_id: int, body: linking.Exhibit) -> TableView:
    """Puts a shared note or an invite's QR code on the TV. With neither, it shows the rolls again."""
    return _answer(request, linking.exhibit(access.member(request, campaign_id), body))


@router.delete(PATH, response={204: None}, url_name="table-view")
def end_table_view(request: HttpRequest, campaign_id: int) -> None:
    linking.revoke(access.member(request, campaign_id))
