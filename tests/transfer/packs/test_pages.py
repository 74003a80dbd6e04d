"""The pages that make a pack, import one and copy from another campaign."""

import json
import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.factories import id_of
from tests.transfer.packs.conftest import Place
from tests.transfer.packs.test_importing import edit_everything, texts


def ticked(html):
    boxes = re.findall(r'<input[^>]*name="(\w+)"\s+value="(\w+)"\s+checked', html)
    return sorted(boxes)


def fingerprint(html):
    return re.search(r'name="confirm"\s+value="(\w+)"', html)[1]


def send(place, pack, status=200, **fields):
    file = SimpleUploadedFile("pack.json", json.dumps(pack).encode())
    response = place.gm.browser.post(f"{place.url}/packs/import", {"file": file, **fields})
    assert response.status_code == status
    return unescape(response.content.decode())


def test_another_page_gives_the_first_ticks(group, away, docks):
    wave, thug = docks["spells"][0], docks["characters"][0]
    expected = [("characters", str(thug)), ("spells", str(wave))]
    assert (
        ticked(group.gm.page(f"{away.url}/pack?spells={wave}&spells=0&spells=x&characters={thug}"))
        == expected
    )
    posted = group.gm.browser.post(
        f"{away.url}/pack", {"spells": [wave], "characters": [thug]}
    ).content.decode()
    assert ticked(posted) == expected
    assert "Secret spells that go with their NPCs, and stay secret: Moon Door." in posted


def test_the_download_is_the_apis_pack(group, away, docks):
    fields = {"name": "Docks", "spells": docks["spells"], "all": ["characters", "notes"], "download": ""}
    response = group.gm.browser.post(f"{away.url}/pack", fields)
    assert response["Content-Disposition"] == 'attachment; filename="Docks.pack.json"'
    assert response.json() == away.pack(**docks)
    assert (
        "Tick something first" in group.gm.browser.post(f"{away.url}/pack", {"download": ""}).content.decode()
    )


@pytest.mark.slow
def test_the_page_asks_about_conflicts_and_refuses_a_stale_preview(group, home, away, docks):
    first = away.pack(**docks)
    send(home, first, 302, confirm=fingerprint(send(home, first)))
    edit_everything(away, "Newer")
    pack = away.pack(**docks)
    stale = fingerprint(send(home, pack))
    edit_everything(home, "My own")
    preview = send(home, pack, 409, confirm=stale)
    assert "has changed since the preview" in preview
    offered = re.findall(r'name="take"\s+value="([^"]+)"', preview)
    assert (len(offered), texts(home)) == (5, {"My own"})
    send(home, pack, 302, confirm=fingerprint(preview), take=offered[:1])
    assert (home.spells["Frost Dart"]["description"], home.schools["Tide"]["description"]) == (
        "Newer",
        "My own",
    )
    assert "Your edits, which stay" in send(home, pack)


def test_the_preview_shows_a_difference_at_the_end_of_a_long_text(home, away):
    start = "The tide comes in. " * 50
    home.add("notes", title="Tolls", text=f"{start}Two coins.", audience="everyone")
    note = away.add("notes", title="Tolls", text=f"{start}Nine coins.", audience="everyone")
    preview = send(home, away.pack(notes=[note]))
    assert "in. Two coins.</del>" in preview
    assert "in. Nine coins.</ins>" in preview


@pytest.mark.slow
def test_a_packs_text_stays_text(group, home, away, docks):
    markup = "<img src=x onerror=alert(1)>"
    pack = json.loads(re.sub("Docks|Frost Dart|Thug|Tide|Tolls", markup, json.dumps(away.pack(**docks))))
    file = SimpleUploadedFile("pack.json", json.dumps(pack).encode())
    pages = [group.gm.browser.post(f"{home.url}/packs/import", {"file": file}).content.decode()]
    event = home.bring(pack)["event"]["id"]
    pages += map(group.gm.page, (f"/events/{event}", f"{home.url}/pack?everything", home.sheet(markup)))
    for html in pages:
        assert markup not in html
        assert "&lt;img src=x" in html


@pytest.mark.slow
def test_a_new_campaign_can_start_as_a_copy(group, away, docks):
    gm = group.gm
    gm.patch(away.spell("Lure"), {"pp": 9})
    assert "copy_from" not in group.outsider.page("/campaigns/new")
    form = {"name": "Sequel", "systems": ["sorcery", "cosmos", "bridge"], "copy_from": away.id}
    form |= {"bridge_ace": "low"}
    assert group.outsider.browser.post("/campaigns/new", form).url.count("copy") == 0
    address = gm.browser.post("/campaigns/new", form).url
    sequel, page = Place(gm, id_of(address.partition("/copy")[0])), gm.page(address)
    fields = {
        "all": [value for name, value in ticked(page) if name == "all"],
        "options": "on",
        "secrets": "on",
    }
    assert ("conflicts", "take") in ticked(page)
    done = gm.browser.post(address, fields | {"conflicts": "take", "confirm": fingerprint(page)}, follow=True)
    assert "copies from Harbour" in done.content.decode()
    assert sequel.pack(everything=True, secrets=True) | {"source": ""} == away.pack(
        everything=True, secrets=True
    ) | {"source": ""}
