"""The command serves all that it needs from outside the checkout. CI points SPELLWRIGHT_COMMAND at a wheel's."""

import os
import re
from io import BytesIO
from urllib.parse import urljoin

import pytest
from pypdf import PdfReader

from tests.server.processes import Visitor

pytestmark = pytest.mark.slow


@pytest.fixture
def server(laptop):
    if command := os.environ.get("SPELLWRIGHT_COMMAND"):
        laptop.command = (command,)
    return laptop.serve()


def test_pages_come_with_their_styles_scripts_and_fonts(server):
    gm = Visitor(server)
    gm.sign_in("gm")
    page = gm.get(f"/campaigns/{server.post('gm', '/campaigns', {'name': 'Tuesday'})['id']}")
    assert page.status == 200
    files = {path: gm.get(path) for path in re.findall(r'(?:href|src)="(/static/[^"]+)"', page.text)}
    [(styles, css)] = [item for item in files.items() if "css/theme.css" in item[0]]
    fonts = [urljoin(styles, path) for path in re.findall(r'url\("?([^")]+\.(?:ttf|woff2?))', css.text)]
    files |= {path: gm.get(path) for path in fonts}
    assert fonts
    assert any("htmx" in path for path in files)
    assert {path: answer.status for path, answer in files.items()} == dict.fromkeys(files, 200)


def test_a_spell_prints_as_a_pdf(server):
    campaign = server.post("gm", "/campaigns", {"name": "Tuesday"})["id"]
    spells = server.get("gm", f"/campaigns/{campaign}/spells?system=cosmos")["items"]
    [spell] = [each["id"] for each in spells if each["name"] == "Damage 1"]
    form = server.call("gm", "GET", f"/spells/{spell}/form.pdf")
    assert form.status == 200, form.text
    assert "Damage 1" in PdfReader(BytesIO(form.body)).pages[0].extract_text()
