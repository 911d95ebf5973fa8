"""A photo of a board, made ready to trace over."""

import io

from PIL import Image, ImageOps

from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Translator
from grodby_nb.files.boards.draft import PAGE
from grodby_nb.scene.shapes import Point

# Sharp enough to zoom in on.
_LONGEST_SIDE = 2400
_MOST_PIXELS = 60_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")


class Photo:
    def __init__(self, raw: bytes, name: str, say: Translator) -> None:
        try:
            image = Image.open(io.BytesIO(raw), formats=_FORMATS)
            # A JPEG can be read at a fraction of its size, which saves most of the time and memory.
            image.draft("RGB", (_LONGEST_SIDE * 2 // 3,) * 2)
            if image.width * image.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            upright = (ImageOps.exif_transpose(image) or image).convert("RGBA")
        except Image.DecompressionBombError:
            raise InvalidData(say("drawing.photo_too_large", name=name)) from None
        except (OSError, ValueError, SyntaxError, EOFError):
            key = "drawing.photo_heic" if raw[4:8] == b"ftyp" else "drawing.photo_unreadable"
            raise InvalidData(say(key, name=name)) from None
        upright.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        self._image = Image.new("RGB", upright.size, "white")
        self._image.paste(upright, mask=upright)

    def turn(self) -> None:
        self._image = self._image.transpose(Image.Transpose.ROTATE_270)

    def jpeg(self, corner: Point, zoom: float) -> bytes:
        """The photo in the middle of the page, and of that the part that is in view."""
        size = round(PAGE[0] * zoom), round(PAGE[1] * zoom)
        left, top = (round(place * zoom) for place in corner)
        page = ImageOps.pad(self._image, size, color="white")
        out = io.BytesIO()
        page.crop((left, top, left + PAGE[0], top + PAGE[1])).save(out, "JPEG", quality=88)
        return out.getvalue()
