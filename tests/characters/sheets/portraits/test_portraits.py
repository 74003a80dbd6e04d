import re
import struct
import zlib
from base64 import b64encode
from colorsys import hls_to_rgb
from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import ExifTags, Image, ImageCms
from pypdf import PdfReader

from characters.sheets.portraits import pictures
from tests.characters.sheets.portraits.factories import (
    give_portrait,
    plain,
    saved,
    upload,
    with_repeated_scans,
)
from tests.transfer.factories import FIXTURES

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
HEIC = FIXTURES / "sideways.heic"


@pytest.fixture
def mika(group):
    return group.character(group.player, sorcery={})


def colour_at(jpeg, x, y):
    return pytest.approx(Image.open(BytesIO(jpeg)).getpixel((x, y)), abs=8)


def png_claiming(width, height):
    png = plain(kind="PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def jpeg_claiming(width, height, **options):
    return plain(**options).replace(
        b"\x08" + struct.pack(">HH", 60, 40), b"\x08" + struct.pack(">HH", height, width), 1
    )


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_made_small_and_stripped(group, mika, kind):
    sideways = Image.new("RGB", (1901, 1801), BLUE)
    sideways.paste(RED, (0, 0, 950, 1801))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # The stored left side is the top.
    exif[ExifTags.Base.Artist] = "Xprivate"
    photo = saved(sideways, kind, exif=exif, comment=b"Xprivate", xmp=b"Xprivate", icc_profile=b"Xprivate")
    assert b"Xprivate" in photo
    jpeg = give_portrait(group.player, mika, photo)
    assert (colour_at(jpeg, 300, 20), colour_at(jpeg, 20, 300)) == (RED, BLUE)
    assert Image.open(BytesIO(jpeg)).size == (320, 320)
    assert b"Xprivate" not in jpeg
    assert b"Exif" not in jpeg


@pytest.mark.parametrize(
    ("image", "kind", "options", "colour"),
    [
        (Image.new("RGBA", (9, 9), (0, 0, 0, 0)), "PNG", {}, WHITE),
        (Image.new("RGB", (9, 9), RED).convert("P"), "PNG", {}, RED),
        (Image.new("P", (9, 9), 0), "PNG", {"transparency": 0}, WHITE),
        (Image.new("I;16", (9, 9), 128 * 256), "PNG", {}, (128, 128, 128)),
        (Image.new("1", (1, 3000), 0), "PNG", {}, (0, 0, 0)),
        (Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG", {}, RED),
        (Image.new("RGB", (9, 9), RED), "JPEG", {"exif": b"Exif\0\0nonsense"}, RED),
        (
            Image.new("RGB", (9, 9), RED),
            "MPO",
            {"save_all": True, "append_images": [Image.new("RGB", (9, 9))]},
            RED,
        ),
    ],
)
def test_unusual_pictures_keep_their_colour(group, mika, image, kind, options, colour):
    assert colour_at(give_portrait(group.player, mika, saved(image, kind, **options)), 160, 160) == colour


REFUSED = {
    "empty": (b"", 422, "isn’t a JPEG, PNG, WebP or HEIC"),
    "svg": (b"<svg xmlns='http://www.w3.org/2000/svg'/>", 422, "isn’t a JPEG, PNG, WebP or HEIC"),
    "gif": (plain(kind="GIF"), 422, "isn’t a JPEG, PNG, WebP or HEIC"),
    "eps": (plain(kind="EPS"), 422, "isn’t a JPEG, PNG, WebP or HEIC"),
    "cut short": (plain(size=(400, 400))[:900], 422, "damaged"),
    "heic cut short": (HEIC.read_bytes()[:-200], 422, "damaged"),
    "png of 25.005 megapixels": (png_claiming(5_001, 5_000), 413, "25 megapixels"),
    "png of 900 megapixels": (png_claiming(30_000, 30_000), 413, "30,000 × 30,000"),
    "jpeg": (jpeg_claiming(10_000, 7_001), 413, "70 megapixels"),
    "progressive jpeg": (jpeg_claiming(10_000, 7_001, progressive=True), 413, "70 megapixels"),
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "kind", "options"),
    [
        ((10_000, 7_000), "JPEG", {}),
        ((8_000, 8_000), "JPEG", {"progressive": True}),
        ((5_000, 5_000), "PNG", {"compress_level": 1}),
        ((4_096, 4_096), "WEBP", {"method": 0}),
    ],
)
def test_a_picture_at_the_limit_is_taken(group, mika, monkeypatch, size, kind, options):
    monkeypatch.setattr(pictures, "SECONDS", 120)
    assert colour_at(give_portrait(group.player, mika, plain(RED, size, kind, **options)), 319, 319) == RED


def test_a_heic_is_turned_upright(group, mika):
    """The fixture is stored with red on the left and blue on the right, and says that its left side is the top."""
    jpeg = give_portrait(group.player, mika, HEIC.read_bytes())
    assert (colour_at(jpeg, 300, 20), colour_at(jpeg, 20, 300)) == (RED, BLUE)


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "RGB"), ("PNG", "RGBA"), ("PNG", "P"), ("WEBP", "RGB")])
def test_a_colour_profile_is_converted(group, mika, kind, mode):
    """This profile is sRGB with its red and blue exchanged."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    exchanged = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    picture = saved(Image.new("RGB", (9, 9), RED).convert(mode), kind, icc_profile=exchanged)
    assert colour_at(give_portrait(group.player, mika, picture), 160, 160) == BLUE


@pytest.mark.slow
def test_a_picture_that_would_take_minutes_is_given_up(group, mika, monkeypatch):
    monkeypatch.setattr(pictures, "SECONDS", 0.5)
    response = upload(group.player, mika, with_repeated_scans())
    assert (response.status_code, "more than 0.5 seconds" in response.json()["message"]) == (413, True)


@pytest.mark.parametrize("megabytes", [15.001, 16])
def test_a_photo_that_is_too_large_is_explained_beside_the_field(group, mika, megabytes):
    photo = SimpleUploadedFile("me.jpg", plain().ljust(int(megabytes * 1024 * 1024), b"\0"))
    response = group.player.browser.post(f"{mika}/portrait", {"photo": photo})
    assert response.status_code == 413
    assert re.search(r'id="id_file_error".*larger than the 15 MB that a portrait can be', response.text, re.S)
    assert "Choose a picture first." not in response.text


def last_change(group, person):
    return [each for each in group.events(person) if each["kind"] == "portrait"][-1]["id"]


@pytest.mark.slow
def test_removing_and_replacing_are_undone_whatever_was_played_since(group, mika):
    red = give_portrait(group.player, mika, plain(RED))
    blue = give_portrait(group.player, mika, plain(BLUE))
    replaced = last_change(group, group.player)
    toast = group.player.submit(f"{mika}/portrait/remove")
    removed = last_change(group, group.player)
    for offer in (toast, group.player.page(f"{mika}/portrait")):
        assert f"/events/{removed}/undo" in offer
    group.player.post(f"{mika}/sorcery/damage", {"amount": 1})
    group.player.post(f"/events/{replaced}/undo", status=409)
    group.other.post(f"/events/{removed}/undo", status=403)
    for event, jpeg in ((removed, blue), (replaced, red)):
        group.player.post(f"/events/{event}/undo")
        assert group.other.call("get", f"{mika}/portrait").content == jpeg
    assert "Bring back" not in group.player.page(f"{mika}/portrait")


@pytest.mark.slow
def test_the_last_five_changes_can_be_undone_here_and_in_an_imported_campaign(group, mika):
    jpegs = [give_portrait(group.player, mika, plain((40 * number, 0, 0))) for number in range(7)]
    new = f"/campaigns/{group.gm.post('/campaigns/import', group.gm.get(f'{group.url}/export'))['id']}"
    for url in (group.url, new):
        [character] = group.gm.get(f"{url}/characters")["items"]
        changes = [
            each["id"] for each in group.gm.get(f"{url}/events")["items"] if each["kind"] == "portrait"
        ]
        for event in reversed(changes[2:]):
            group.gm.post(f"/events/{event}/undo")
        assert group.gm.call("get", f"/characters/{character['id']}/portrait").content == jpegs[1]
        assert group.gm.post(f"/events/{changes[1]}/undo", status=422)["code"] == "not-undoable"


@pytest.mark.slow
def test_a_file_cannot_bring_another_picture_through_undo(group, mika):
    give_portrait(group.player, mika)
    file = group.gm.get(f"{group.url}/export")
    file["events"][-1]["snapshots"][0]["before"]["jpeg"] = b64encode(plain()).decode()
    assert "A portrait is a JPEG of 320" in group.gm.post("/campaigns/import", file, 422)["message"]


def test_a_cameras_jpeg_may_be_large_whatever_its_metadata_and_padding(group, mika):
    thumbnail = plain(progressive=True)
    photo = plain(RED, (4_100, 4_000), comment=thumbnail).replace(b"\xff\xc0", b"\0\xff\xff\xc0", 1)
    assert colour_at(give_portrait(group.player, mika, photo), 319, 319) == RED


@pytest.mark.slow
def test_anything_else_is_refused_by_name_and_the_old_portrait_stays(group, mika):
    before = give_portrait(group.player, mika)
    too_long = (plain().ljust(15 * 1024 * 1024 + 1, b"\0"), 413, "15 MB")
    for name, (content, status, words) in (REFUSED | {"too long": too_long}).items():
        response = upload(group.player, mika, content)
        assert (response.status_code, words in response.json()["message"]) == (status, True), name
    assert group.player.call("get", f"{mika}/portrait").content == before
    assert upload(group.player, mika, plain().ljust(15 * 1024 * 1024, b"\0")).status_code == 200


@pytest.mark.slow
def test_the_panel_saves_refuses_and_removes_and_the_log_says_so(group, mika):
    def send(**files):
        data = {name: SimpleUploadedFile("me", content) for name, content in files.items()}
        return group.player.browser.post(f"{mika}/portrait", data)

    assert 'data-initial="M"' in group.other.page(mika)
    assert "Choose a picture first." in send().text
    assert "or it is damaged" in send(file=b"words").text
    assert [send(photo=plain()).status_code for _ in range(2)] == [302, 302]
    address = f"{mika}/portrait.jpg?v={group.other.get(mika)['portrait']}"
    for page in (mika, group.url, f"{group.url}/screen"):
        assert f'src="{address}"' in group.gm.page(page)
    assert "private" in group.other.browser.get(address)["Cache-Control"]
    assert group.other.browser.get(f"{mika}/portrait.jpg?v=old")["Cache-Control"] == "no-store"
    group.player.submit(f"{mika}/portrait/remove")
    group.other.page(address, 404)
    logged = [each["summary"] for each in group.events(group.other) if each["kind"] == "portrait"]
    assert sorted(logged) == ["player gives Mika a new portrait.", "player removes Mika’s portrait."]


@pytest.mark.slow
def test_a_portrait_blocks_no_undo_and_costs_a_page_no_query(group, mika):
    def queries():
        with CaptureQueriesContext(connection) as made:
            group.gm.page(mika)
            group.gm.page(f"{group.url}/screen")
        return len(made)

    hurt = group.player.post(f"{mika}/sorcery/damage", {"amount": 1})["event"]["id"]
    before = queries()
    jpeg = give_portrait(group.player, mika)
    assert queries() == before
    group.player.post(f"/events/{hurt}/undo")
    assert group.player.call("get", f"{mika}/portrait").content == jpeg


def test_a_portrait_is_as_secret_as_its_character(group):
    npc = group.character(group.gm, "Warden", visibility="hidden")
    give_portrait(group.gm, npc)
    assert group.player.get(f"{npc}/portrait", 404) == group.player.get("/characters/999999/portrait", 404)
    group.player.page(f"{npc}/portrait.jpg", 404)
    group.gm.patch(npc, {"visibility": "name-only"})
    assert group.player.call("get", f"{npc}/portrait")["Content-Type"] == "image/jpeg"
    assert [each for each in group.events(group.player) if each["kind"] == "portrait"] == []


@pytest.mark.slow
def test_a_portrait_travels_with_a_copy_a_character_and_a_campaign(group, mika):
    jpeg = give_portrait(group.player, mika, saved(Image.effect_noise((320, 320), 255)))
    copy = group.player.post(f"{mika}/duplicate")["id"]
    brought = group.gm.post(f"{group.url}/characters/import", group.gm.get(f"{mika}/export"))["character"][
        "id"
    ]
    campaign = group.gm.post("/campaigns/import", group.gm.get(f"{group.url}/export"))["id"]
    imported = [each["id"] for each in group.gm.get(f"/campaigns/{campaign}/characters")["items"]]
    found = [
        group.gm.call("get", f"/characters/{each}/portrait").content for each in (copy, brought, *imported)
    ]
    assert found == [jpeg] * 5


@pytest.mark.slow
def test_a_file_can_bring_only_a_portrait_that_the_app_could_have_made(group, mika):
    jpeg = give_portrait(group.player, mika)
    file = group.gm.get(f"{mika}/export")
    wrong = (b"<script>", jpeg[:-40], plain(), plain(size=(320, 320), comment=b"x"), jpeg + b"more")
    wrong += (plain(size=(320, 320), progressive=True),)
    for text in ("é", "not base 64", *(b64encode(each).decode() for each in wrong)):
        file["features"]["portraits"]["jpeg"] = text
        assert (
            "features.portraits.jpeg" in group.gm.post(f"{group.url}/characters/import", file, 422)["message"]
        )
    file = group.gm.get(f"{group.url}/export")
    file["features"]["portraits"]["jpegs"]["0" * 16] = b64encode(jpeg).decode()
    assert "features.portraits.jpegs" in group.gm.post("/campaigns/import", file, 422)["message"]


@pytest.mark.slow
def test_printed_sheets_have_each_characters_own_portrait(group, mika):
    give_portrait(group.player, mika, plain(RED))
    group.character(group.other, "Ash", sorcery={})
    give_portrait(group.other, group.character(group.other, "Rin", sorcery={}), plain(BLUE))

    def colours(address):
        pages = PdfReader(BytesIO(group.gm.call("get", address).content)).pages
        return [[colour_at(image.data, 9, 9) for image in page.images] for page in pages]

    assert colours(f"{mika}/sheet.pdf") == [[RED]]
    assert colours(f"{mika}/pocket.pdf")[0] == [RED]
    assert colours(f"{group.url}/party.pdf") == [[RED], [], [BLUE]]


@pytest.mark.parametrize("file", ["sheet.pdf", "pocket.pdf"])
def test_a_printed_sheet_without_a_picture_has_the_initial_on_the_pages_colour(group, file):
    zed = group.character(group.player, "“zed”", sorcery={})
    number = re.search(r'hue-(\d)" data-initial="Z"', group.player.page(zed))[1]
    css = Path("static/css/party.css").read_text(encoding="utf-8")
    hue = re.search(rf"hue-{number} {{\s+--hue: (\d+)", css) or re.search(r"--hue, (\d+)", css)
    [page, *_] = PdfReader(BytesIO(group.player.call("get", f"{zed}/{file}").content)).pages
    fills = [[float(each) for each in rgb] for rgb, name in page.get_contents().operations if name == b"scn"]
    assert pytest.approx(hls_to_rgb(int(hue[1]) / 360, 0.33, 0.42), abs=0.01) in fills
    assert "Z" in page.extract_text()
