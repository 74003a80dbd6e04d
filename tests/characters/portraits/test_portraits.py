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
from PIL import ExifTags, Image
from pypdf import PdfReader

from tests.characters.portraits.factories import give_portrait, plain, saved, upload

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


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


def with_a_scan_for_each_colour(jpeg):
    scans = (b"\xff\xda\0\x08\x01" + bytes([colour, 0, 0, 63, 0]) + bytes(9) for colour in (1, 2, 3))
    return jpeg[: jpeg.index(b"\xff\xda")] + b"".join(scans) + b"\xff\xd9"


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
    "empty": (b"", 422, "isn’t a JPEG, PNG or WebP"),
    "svg": (b"<svg xmlns='http://www.w3.org/2000/svg'/>", 422, "isn’t a JPEG, PNG or WebP"),
    "gif": (plain(kind="GIF"), 422, "isn’t a JPEG, PNG or WebP"),
    "eps": (plain(kind="EPS"), 422, "isn’t a JPEG, PNG or WebP"),
    "cut short": (plain(size=(400, 400))[:900], 422, "damaged"),
    "heic": (b"\0\0\0\x18ftypheic" + bytes(40), 422, "HEIC"),
    "png of 16.004 megapixels": (png_claiming(4001, 4000), 413, "16 megapixels"),
    "png of 900 megapixels": (png_claiming(30_000, 30_000), 413, "30,000 × 30,000"),
    "a thread of a png": (png_claiming(1, 16_000_000), 413, "A side can be 30,000"),
    "jpeg": (jpeg_claiming(10_000, 6_001), 413, "60 megapixels"),
    "progressive jpeg": (jpeg_claiming(5_000, 4_000, progressive=True), 413, "13 megapixels"),
    "jpeg in three scans": (
        with_a_scan_for_each_colour(jpeg_claiming(2_001, 2_000)),
        413,
        "kind can have 4 ",
    ),
    "progressive cmyk": (saved(Image.new("CMYK", (2_001, 2_000)), progressive=True), 413, "kind can have 4 "),
    "webp": (plain(size=(2_001, 2_000), kind="WEBP", method=0), 413, "A WebP can have 4 megapixels"),
}


def test_a_cameras_jpeg_may_be_large_whatever_its_metadata_and_padding(group, mika):
    thumbnail = plain(progressive=True)
    photo = plain(RED, (4_100, 4_000), comment=thumbnail).replace(b"\xff\xc0", b"\0\xff\xff\xc0", 1)
    assert colour_at(give_portrait(group.player, mika, photo), 319, 319) == RED


def test_anything_else_is_refused_by_name_and_the_old_portrait_stays(group, mika):
    before = give_portrait(group.player, mika)
    too_long = (plain().ljust(15 * 1024 * 1024 + 1, b"\0"), 413, "15 MB")
    for name, (content, status, words) in (REFUSED | {"too long": too_long}).items():
        response = upload(group.player, mika, content)
        assert (response.status_code, words in response.json()["message"]) == (status, True), name
    assert group.player.call("get", f"{mika}/portrait").content == before
    assert upload(group.player, mika, plain().ljust(15 * 1024 * 1024, b"\0")).status_code == 200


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


def test_a_file_can_bring_only_a_portrait_that_the_app_could_have_made(group, mika):
    jpeg = give_portrait(group.player, mika)
    file = group.gm.get(f"{mika}/export")
    wrong = (b"<script>", jpeg[:-40], plain(), plain(size=(320, 320), comment=b"x"), jpeg + b"more")
    for text in ("é", "not base 64", *(b64encode(each).decode() for each in wrong)):
        file["features"]["portraits"]["jpeg"] = text
        assert (
            "features.portraits.jpeg" in group.gm.post(f"{group.url}/characters/import", file, 422)["message"]
        )
    file = group.gm.get(f"{group.url}/export")
    file["features"]["portraits"]["jpegs"]["0" * 16] = b64encode(jpeg).decode()
    assert "features.portraits.jpegs" in group.gm.post("/campaigns/import", file, 422)["message"]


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
