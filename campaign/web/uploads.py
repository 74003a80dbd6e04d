"""Each route's limit on the size of a body. `incoming` enforces it before anything is parsed."""

from django.http import HttpRequest
from django.urls import Resolver404, resolve

from campaign.errors import TooLarge
from campaign.web.wording import PlainForm

MB = 1024 * 1024
USUAL_MB = 2
FORM_OVERHEAD = 64 * 1024
# The key in `request.META` under which `incoming` leaves the reason why it refused a body.
REFUSAL = "spellwright.refusal"

_file_limits: dict[str, int] = {}


def file_route(name: str, *, megabytes: int) -> str:
    """Declares that the route with this name takes a file of up to this size, and returns the name.

    Its view parses the file first and calls `acting_once` itself, so that no lock waits on the parsing.
    """
    _file_limits[name] = megabytes
    return name


def file_limit(path: str) -> int | None:
    """Returns the megabytes that the route at this path allows, or None if it takes no file."""
    try:
        return _file_limits.get(resolve(path).url_name or "")
    except Resolver404:
        return None


def was_too_large(request: HttpRequest) -> bool:
    """Returns whether a page is being shown again because the file that was sent to it was past its limit."""
    return isinstance(request.META.get(REFUSAL), TooLarge)


class UploadForm(PlainForm):
    """The form of a page that takes a `file`. A file past the route's limit gets the error `too_large`."""

    too_large: str

    def __init__(self, request: HttpRequest) -> None:
        self.was_too_large = was_too_large(request)
        was_sent = request.method == "POST" or self.was_too_large
        super().__init__(request.POST if was_sent else None, request.FILES or None)

    def clean(self) -> None:
        if self.was_too_large:
            self.errors.clear()
            self.refusal = TooLarge(self.too_large)
            self.add_error("file", self.too_large)
