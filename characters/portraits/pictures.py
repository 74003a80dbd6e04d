"""Makes any accepted picture a small square JPEG with no metadata, in a bounded amount of memory."""

from contextlib import suppress
from io import BytesIO
from threading import Lock
from typing import IO

from PIL import Image, ImageOps

from campaign.errors import BadInput, TooLarge
from campaign.web import memory
from rulebook.refusal import Refusal

MEGABYTES = 15
JPEG_MEGAPIXELS = 60
MEGAPIXELS = 16
LONGEST_SIDE = 30_000
SIDE = 320
FORMATS = ("JPEG", "PNG", "WEBP")
MEDIA_TYPE = "image/jpeg"
# A tall picture keeps more of its top, where the face usually is.
CENTRE = (0.5, 0.3)

# Pillow's own limit is far above ours, and would only replace our refusal with a warning.
Image.MAX_IMAGE_PIXELS = None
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
    """Decodes a picture that is within the limits, at not much more than twice a portrait's size."""
    with Image.open(file, formats=FORMATS) as opened:
        _check_size(opened)
        side = 2 * SIDE
        if opened.width * opened.height > MEGAPIXELS * 10**6:
            side = min(side, min(opened.size) // 4)
        opened.draft("RGB", (side, side))
        image = _in_colour(opened)
        return image.reduce(max(1, min(image.size) // (2 * SIDE)))


def _check_size(image: Image.Image) -> None:
    # A progressive JPEG can't be decoded small: all of it is held until its last pass.
    progressive = bool(image.info.get("progressive"))
    is_plain_jpeg = image.format in ("JPEG", "MPO") and not progressive
    most = JPEG_MEGAPIXELS if is_plain_jpeg else MEGAPIXELS
    size = f"That picture is {image.width:,} × {image.height:,} pixels."
    if image.width * image.height > most * 10**6:
        kind = "JPEG" if is_plain_jpeg else "PNG, WebP or progressive JPEG"
        raise TooLarge(f"{size} A {kind} can have {most} megapixels at most.")
    if max(image.size) > LONGEST_SIDE:
        raise TooLarge(f"{size} A side can be {LONGEST_SIDE:,} at most.")


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":  # Converting would make everything above 255 white.
        image = image.point(lambda value: value / 256).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _square(image: Image.Image) -> Image.Image:
    """Returns the picture upright and cropped, on a new white canvas that has none of its metadata."""
    with suppress(Exception):  # A photograph with damaged EXIF is still a photograph.
        ImageOps.exif_transpose(image, in_place=True)
    fitted = ImageOps.fit(image, (SIDE, SIDE), Image.Resampling.LANCZOS, centering=CENTRE)
    canvas = Image.new("RGB", fitted.size, "white")
    canvas.paste(fitted, mask=fitted if fitted.mode == "RGBA" else None)
    return canvas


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
