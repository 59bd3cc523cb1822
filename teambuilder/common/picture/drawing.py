"""Draws a `Picture` with Pillow. A chat shows it at about 40% of its size, so the text is large."""

from io import BytesIO
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageColor
from PIL.ImageDraw import ImageDraw

from core.pages.link_previews import PICTURE_SIZE
from teambuilder.common.picture import Badge, Picture, Tile
from teambuilder.common.picture.lettering import drawable, drawable_name, font, in_rows, joined, shortened

# The dark theme of static/css/base.css.
_PAGE, _CARD, _INK, _MUTED, _ACCENT = "#0f111a", "#212538", "#eceef7", "#a5abc3", "#a9a3ff"
_WIDTH, _HEIGHT = PICTURE_SIZE
_MARGIN, _HEADER = 36, 150
_TITLE_SIZES = (56, 48, 40, 34)
_BADGE_BOX = 48  # the side of the square in which an outline is given
_SMOOTHING = 4  # Pillow's shapes have jagged edges, so a badge is drawn this much larger, and then reduced


class _Grid(NamedTuple):
    most: int  # tiles
    columns: int
    unit: int  # the size of a name, to which everything in a tile is scaled
    gap: int


_GRIDS = (
    _Grid(1, 1, 52, 0),
    _Grid(2, 2, 42, 20),
    _Grid(4, 2, 30, 14),
    _Grid(6, 3, 30, 14),
    _Grid(12, 3, 28, 12),
    _Grid(18, 3, 26, 8),
    _Grid(30, 3, 23, 5),
)


def draw_png(picture: Picture) -> bytes:
    image, file = Image.new("RGB", PICTURE_SIZE, _PAGE), BytesIO()
    _draw_header(ImageDraw(image), picture)
    if tiles := picture.tiles:
        grid = next((grid for grid in _GRIDS if len(tiles) <= grid.most), _GRIDS[-1])
        step_x = (_WIDTH - 2 * _MARGIN + grid.gap) // grid.columns
        step_y = (_HEIGHT - _HEADER - _MARGIN + grid.gap) // ceil(len(tiles) / grid.columns)
        for index, tile in enumerate(tiles):
            row, column = divmod(index, grid.columns)
            left, top = _MARGIN + column * step_x, _HEADER + row * step_y
            _draw_tile(image, tile, (left, top, left + step_x - grid.gap, top + step_y - grid.gap), grid.unit)
    image.save(file, "PNG")
    return file.getvalue()


def _draw_header(pen: ImageDraw, picture: Picture) -> None:
    title, width = drawable_name(picture.title), _WIDTH - 2 * _MARGIN
    size = next((size for size in _TITLE_SIZES if font(size, bold=True).getlength(title) <= width), _TITLE_SIZES[-1])
    large, small, brand = font(size, bold=True), font(28), font(28, bold=True)
    pen.rectangle((0, 0, _WIDTH, 7), "#5348e0")
    pen.text((_MARGIN, 80), shortened(title, large, width), _INK, large, "ls")
    pen.text((_WIDTH - _MARGIN, 124), "Escouade", _ACCENT, brand, "rs")
    room, details = width - brand.getlength("Escouade") - _MARGIN, picture.details
    while len(details) > 1 and small.getlength(joined(details)) > room:
        details = details[:-1]
    pen.text((_MARGIN, 124), shortened(joined(details), small, room), _MUTED, small, "ls")


def _draw_tile(image: Image.Image, tile: Tile, box: tuple[int, int, int, int], unit: int) -> None:
    """Draw the name, then the details and the lines as far as there is room."""
    pen, padding, height = ImageDraw(image), unit // 2, box[3] - box[1]
    pen.rounded_rectangle(box, min(16, height // 4), _CARD)
    left, top, right, bottom = box[0] + padding, box[1] + padding, box[2] - padding, box[3] - padding
    small, row_height, heading_height = font(0.74 * unit), 0.92 * unit, round(2.3 * unit)
    others = [detail for detail in tile.details if detail != drawable_name(tile.name)]
    details = joined(others)
    if height < heading_height + unit // 2:
        _draw_name(pen, tile, left, right, box[1] + height / 2, unit)
        return
    row_count = max(0, int((bottom - top - heading_height) / row_height))
    if not row_count:
        top = box[1] + (height - heading_height) // 2
        details = joined([*others, *tile.lines])
    start = left
    if tile.badge:
        badge = draw_badge(tile.badge, heading_height)
        image.paste(badge, (left, top))
        start += heading_height + padding
    has_subtitle = bool(details or tile.badge)
    _draw_name(pen, tile, start, right, top + 0.62 * unit, unit)
    pen.text((start, top + 1.75 * unit), shortened(details, small, right - start), _MUTED, small, "lm")
    below = top + (heading_height if has_subtitle else 1.2 * unit) + padding / 3
    if row_count > len(tile.lines):  # room to spare
        small, row_height = font(0.82 * unit), min(1.35 * unit, (bottom - below) / max(1, len(tile.lines)))
    for index, row in enumerate(in_rows(tile.lines, small, right - left, row_count)):
        pen.text((left, below + (index + 0.5) * row_height), row, _INK, small, "lm")


def _draw_name(pen: ImageDraw, tile: Tile, left: float, right: float, middle: float, unit: int) -> None:
    bold, plain, suffix = font(unit, bold=True), font(0.74 * unit), f" {tile.suffix}".rstrip()
    if right_text := shortened(drawable(tile.right_text), plain, 0.4 * (right - left)):
        pen.text((right, middle), right_text, _MUTED, plain, "rm")
        right -= plain.getlength(right_text) + unit / 3
    name = shortened(drawable_name(tile.name), bold, right - left - bold.getlength(suffix))
    pen.text((left, middle), name, _INK, bold, "lm")
    pen.text((left + bold.getlength(name), middle), suffix, _ACCENT, bold, "lm")


def draw_badge(badge: Badge, size: int) -> Image.Image:
    """Draw a hero's badge on a tile's colour, like the `emblem` of templates/parts.html."""
    side, stroke = size * _SMOOTHING, 3
    scale = side / (_BADGE_BOX + stroke)
    pairs = (map(int, corner.split(",")) for corner in badge.outline.split())
    corners = [((x + stroke / 2) * scale, (y + stroke / 2) * scale) for x, y in pairs]
    channels = zip(ImageColor.getrgb(badge.colour), ImageColor.getrgb(_CARD), strict=True)
    image = Image.new("RGB", (side, side), _CARD)
    pen = ImageDraw(image)
    pen.polygon(corners, tuple(round(0.35 * own + 0.65 * card) for own, card in channels))
    pen.line([*corners, *corners[:2]], badge.colour, round(stroke * scale), "curve")
    pen.text((side / 2, side / 2), drawable(badge.initials), _INK, font(19 * scale, bold=True), "mm")
    return image.reduce(_SMOOTHING)
