"""A portrait itself, and the panel that changes it."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_POST, require_safe

from campaign.web import responses
from campaign.web.idempotency import acting_once
from campaign.web.responses import get_or_post
from campaign.web.uploads import UploadForm
from characters.sheets import access
from characters.sheets.portraits import keeping, pictures

YEAR = 365 * 24 * 60 * 60
ACCEPTED = "image/jpeg,image/png,image/webp,image/heic,image/heif,.heic,.heif"


class PortraitForm(UploadForm):
    too_large = pictures.TOO_LARGE
    file = forms.FileField(
        label="Choose a picture",
        help_text=f"A {pictures.KINDS} of up to {pictures.MEGABYTES} MB.",
        required=False,
        widget=forms.FileInput({"accept": ACCEPTED}),
    )
    photo = forms.FileField(
        label="Or take a photo",
        required=False,
        widget=forms.FileInput({"accept": "image/*", "capture": "environment"}),
    )

    def clean(self) -> None:
        super().clean()
        if not self.errors and not any(self.cleaned_data.values()):
            self.add_error("file", "Choose a picture first.")


@require_safe
def picture(request: HttpRequest, character_id: int) -> HttpResponse:
    _, character = access.character(request, character_id)
    response = keeping.download(character)
    if request.GET.get("v") == character.portrait:
        patch_cache_control(response, private=True, max_age=YEAR, immutable=True)
    return response


@get_or_post
def edit(request: HttpRequest, character_id: int) -> HttpResponse:
    world, character = access.own_character(request, character_id)
    form = PortraitForm(request)

    def save(jpeg: bytes) -> HttpResponse:
        keeping.change(world.member, character, jpeg)
        return responses.go(request, reverse("sheet", args=[character_id]), "Portrait saved.")

    if form.is_valid():
        with form.showing_refusal("file"):
            jpeg = pictures.shrink(form.cleaned_data["photo"] or form.cleaned_data["file"])
            return acting_once(request, lambda: save(jpeg))
    context = {
        "title": "Portrait",
        "eyebrow": character.name,
        "character": character,
        "form": form,
        "last_change": keeping.last_change(world.member, character),
    }
    return responses.panel(
        request, world.member, "characters/sheets/portraits/_edit.html", context, form.status
    )


@require_POST
def remove(request: HttpRequest, character_id: int) -> HttpResponse:
    world, character = access.own_character(request, character_id)
    event = keeping.change(world.member, character, None)
    undo = reverse("undo", args=[event.pk]) if event else ""
    return responses.done(request, "Portrait removed.", reverse("sheet", args=[character_id]), {"undo": undo})
