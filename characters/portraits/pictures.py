"""Makes any accepted picture a small square JPEG with no metadata, in a bounded amount of memory."""

from contextlib import suppress
from io import BytesIO
from math import ceil, isqrt
from threading import Lock
from typing import IO

from PIL import Image, ImageOps, PngImagePlugin

from campaign.errors import BadInput, TooLarge
from campaign.web import memory
from rulebook.refusal import Refusal

MEGABYTES = 15
# Each limit is what its decoder can read in under 100 MB. Only a plain JPEG is never held whole, and a WebP is
# held four times over.
MEGAPIXELS = {"JPEG": 60, "PNG": 16, "progressive JPEG": 13, "WebP": 4, "JPEG of this rare kind": 4}
LONGEST_SIDE = 30_000
SIDE = 320
FORMATS = ("JPEG", "PNG", "WEBP")
MEDIA_TYPE = "image/jpeg"
# A tall picture keeps more of its top, where the face usually is.
CENTRE = (0.5, 0.3)
# A picture is first reduced to about as many pixels as a square of this side, so many rows at a time.
WORKING_SIDE, STRIP = 800, 8
# A plain JPEG's markers before its scan: a sequential frame, tables, metadata and comments.
PLAIN_MARKERS = {0xC0, 0xC1, 0xC4, 0xDB, 0xDD, *range(0xE0, 0xF0), 0xFE}
SCAN_MARKER = 0xDA

# Pillow's own limit is far above ours, and would only replace our refusal with a warning.
Image.MAX_IMAGE_PIXELS = None
# Pillow would let a PNG's compressed text take 64 MB.
PngImagePlugin.MAX_TEXT_MEMORY = 8 * 1024 * 1024
_one_at_a_time = Lock()


def shrink(file: IO[bytes]) -> bytes:
    """Returns the picture in a file as a portrait, or raises a refusal that says what is wrong with it."""
    if file.seek(0, 2) > MEGABYTES * 1024 * 1024:
        raise TooLarge(f"A portrait can be {MEGABYTES} MB at most.")
    file.seek(0)
    with _one_at_a_time:
        try:
            return _encoded(_square(_read_small(file)))
        except Refusal:
            raise
        except Exception:  # Pillow's decoders report a damaged file by many kinds of error.
            raise _unreadable(file) from None
        finally:
            memory.hand_back()


def is_portrait(jpeg: bytes) -> bool:
    """Returns whether this is a picture such as `shrink` makes, which can be kept as it is."""
    try:
        with Image.open(BytesIO(jpeg), formats=["JPEG"]) as image:
            segments = [name for name, _ in getattr(image, "applist", ())]
            if (image.size, image.mode, segments) != ((SIDE, SIDE), "RGB", ["APP0"]):
                return False
            image.load()
    except (OSError, ValueError):
        return False
    return jpeg.endswith(b"\xff\xd9")


def _read_small(file: IO[bytes]) -> Image.Image:
    """Decodes a picture that is within the limits, and returns it at under three megapixels."""
    with Image.open(file, formats=FORMATS) as opened:
        kind = _kind(opened, file)
        _check_size(opened, kind)
        if kind in ("JPEG", "progressive JPEG"):
            factor = _factor(opened)
            opened.draft("RGB", (ceil(opened.width / factor), ceil(opened.height / factor)))
        return _reduced(opened)


def _kind(image: Image.Image, file: IO[bytes]) -> str:
    """Returns the picture's key in `MEGAPIXELS`."""
    if image.format in ("PNG", "WEBP"):
        return "PNG" if image.format == "PNG" else "WebP"
    if image.info.get("progressive") and image.mode != "CMYK":
        return "progressive JPEG"
    return "JPEG" if _colours_in_first_scan(file) == len(image.getbands()) else "JPEG of this rare kind"


def _colours_in_first_scan(file: IO[bytes]) -> int:
    """Returns how many colours a JPEG's first scan has, or 0 if it isn't sequential.

    Pillow doesn't say, and a JPEG with a scan for each colour is held whole until its last.
    """
    file.seek(2)
    last = b""
    while byte := file.read(1):
        if last == b"\xff" and byte not in b"\xff\x00":
            length = int.from_bytes(file.read(2))
            if byte[0] not in PLAIN_MARKERS:
                return file.read(1)[0] if byte[0] == SCAN_MARKER else 0
            file.seek(max(0, length - 2), 1)
        last = byte
    return 0


def _check_size(image: Image.Image, kind: str) -> None:
    size = f"That picture is {image.width:,} × {image.height:,} pixels."
    if image.width * image.height > MEGAPIXELS[kind] * 10**6:
        raise TooLarge(
            f"{size} A {kind} can have {MEGAPIXELS[kind]} megapixels at most. "
            "Crop it, or use a screenshot of it."
        )
    if max(image.size) > LONGEST_SIDE:
        raise TooLarge(f"{size} A side can be {LONGEST_SIDE:,} at most.")


def _factor(image: Image.Image) -> int:
    return max(1, isqrt(image.width * image.height) // WORKING_SIDE)


def _reduced(image: Image.Image) -> Image.Image:
    """Returns the picture smaller and on white. It goes strip by strip, so that the whole is never copied."""
    factor = _factor(image)
    small = Image.new("RGB", (ceil(image.width / factor), ceil(image.height / factor)), "white")
    for top in range(0, small.height, STRIP):
        box = (0, top * factor, image.width, min((top + STRIP) * factor, image.height))
        strip = _in_colour(image.crop(box)).reduce(factor)
        small.paste(strip, (0, top), strip if strip.mode == "RGBA" else None)
    small.info = image.info
    return small


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":  # Converting would make everything above 255 white.
        image = image.point(lambda value: value / 256).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _square(image: Image.Image) -> Image.Image:
    """Returns the picture upright and cropped, with none of its metadata."""
    with suppress(Exception):  # A photograph with damaged EXIF is still a photograph.
        ImageOps.exif_transpose(image, in_place=True)
    fitted = ImageOps.fit(image, (SIDE, SIDE), Image.Resampling.LANCZOS, centering=CENTRE)
    fitted.info = {}
    return fitted


def _encoded(image: Image.Image) -> bytes:
    jpeg = BytesIO()
    image.save(jpeg, "JPEG", quality=82, optimize=True)
    return jpeg.getvalue()


def _unreadable(file: IO[bytes]) -> BadInput:
    file.seek(4)
    if file.read(4) == b"ftyp":
        message = (
            "That is a HEIC or AVIF picture, or a video. Use a JPEG, PNG or WebP. "
            "On an iPhone, pick it from your photo library and not from Files."
        )
    else:
        message = "That file isn’t a JPEG, PNG or WebP picture, or it is damaged."
    return BadInput(message, "not-a-picture")
