"""Reading back what was printed."""

from io import BytesIO

from pypdf import PdfReader


class Printed:
    """A PDF from the API. `in` looks for text wherever its lines happen to break."""

    def __init__(self, person, path):
        self.response = person.call("get", path)
        assert self.response.status_code == 200, self.response.content
        assert self.response["Content-Type"] == "application/pdf"
        self.reader = PdfReader(BytesIO(self.response.content))
        self.pages = [squeezed(page.extract_text()) for page in self.reader.pages]

    def __contains__(self, text):
        return any(squeezed(text) in page for page in self.pages)

    def page_of(self, text):
        return next(number for number, page in enumerate(self.pages, 1) if squeezed(text) in page)

    def places(self, page=0):
        """Each run of text, with its distances in points from the left and the bottom."""
        found = []

        def note(text, frame, matrix, *_):
            if text.strip():
                x, y = matrix[4] * frame[0] + frame[4], matrix[5] * frame[3] + frame[5]
                found.append((squeezed(text), round(x), round(y)))

        self.reader.pages[page].extract_text(visitor_text=note)
        return found


def squeezed(text):
    return "".join(text.split())


def add_spell(group, system="cosmos", by=None, **fields):
    return (by or group.gm).post(f"{group.url}/spells", {"system": system, **fields})["id"]
