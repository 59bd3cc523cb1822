"""Draws a `Picture` with Pillow. A chat shows it at about 40% of its size, so the text is large."""

from io import BytesIO
from math import ceil
from typing import NamedTuple

from django.contrib.staticfiles import finders
from PIL import Image, ImageOps
from PIL.ImageDraw import ImageDraw
from resvg_py import svg_to_bytes

from core.pages.link_previews import PICTURE_SIZE
from teambuilder.common.picture import Badge, Picture, Tile
from teambuilder.common.picture.lettering import drawable, drawable_name, font, in_rows, joined, shortened

# The dark theme of static/css/base.css.
_PAGE, _CARD, _INK, _MUTED, _ACCENT = "#0f111a", "#212538", "#eceef7", "#a5abc3", "#a9a3ff"
_WIDTH, _HEIGHT = PICTURE_SIZE
_MARGIN, _HEADER = 36, 150
_TITLE_SIZES = (56, 48, 40, 34)
_SMOOTHING = 4  # Pillow's shapes have jagged edges, so corners are drawn this much larger, and then reduced


class _Grid(NamedTuple):
    most: int  # tiles
    columns: int
    unit: int  # the size of a name, to which everything in a tile is scaled
    gap: int


_GRIDS = (
    _Grid(1, 1, 48, 0),
    _Grid(2, 1, 38, 14),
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
            box = (left, top, left + step_x - grid.gap, top + step_y - grid.gap)
            ImageDraw(image).rounded_rectangle(box, min(16, step_y // 4), _CARD)
            (_draw_portrait if grid.columns == 1 else _draw_tile)(image, tile, box, grid.unit)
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


def _draw_portrait(image: Image.Image, tile: Tile, box: tuple[int, int, int, int], unit: int) -> None:
    """Draw a tile that has a row to itself: its badge as tall as the card, and its text centred beside it."""
    left, top, right, bottom = box
    if tile.badge:
        side = bottom - top - unit
        _draw_badge(image, tile.badge, left + unit // 2, top + unit // 2, side)
        left += side + unit * 3 // 4
    spare = max(0, (bottom - top - round((3.6 + 1.35 * len(tile.lines)) * unit)) // 2)
    _draw_tile(image, tile._replace(badge=None), (left, top + spare, right, bottom - spare), unit)


def _draw_tile(image: Image.Image, tile: Tile, box: tuple[int, int, int, int], unit: int) -> None:
    """Draw the name, then the details and the lines as far as there is room."""
    pen, padding, height = ImageDraw(image), unit // 2, box[3] - box[1]
    left, top, right, bottom = box[0] + padding, box[1] + padding, box[2] - padding, box[3] - padding
    small, row_height, heading_height = font(0.74 * unit), 0.92 * unit, round(2.3 * unit)
    others = [detail for detail in tile.details if detail != drawable_name(tile.name)]
    details = joined(others)
    if height < heading_height + unit // 2:
        if tile.badge:
            side = min(height - 8, heading_height)
            _draw_badge(image, tile.badge, box[0] + 4, box[1] + (height - side) // 2, side)
            left += side + 4
        middle = box[1] + height / 2
        _draw_name(pen, tile, left, _draw_right_text(pen, tile, left, right, middle, unit), middle, unit)
        return
    row_count = max(0, int((bottom - top - heading_height) / row_height))
    if not row_count:
        top = box[1] + (height - heading_height) // 2
        details = joined([*others, *tile.lines])
    start = left
    if tile.badge:
        _draw_badge(image, tile.badge, left, top, heading_height)
        start += heading_height + padding
    _draw_name(pen, tile, start, right, top + 0.62 * unit, unit)
    end = _draw_right_text(pen, tile, start, right, top + 1.75 * unit, unit)
    pen.text((start, top + 1.75 * unit), shortened(details, small, end - start), _MUTED, small, "lm")
    below = top + heading_height + padding / 3
    if row_count > len(tile.lines):  # room to spare
        small, row_height = font(0.82 * unit), min(1.35 * unit, (bottom - below) / max(1, len(tile.lines)))
    for index, row in enumerate(in_rows(tile.lines, small, right - left, row_count)):
        pen.text((left, below + (index + 0.5) * row_height), row, _INK, small, "lm")


def _draw_right_text(pen: ImageDraw, tile: Tile, left: float, right: float, middle: float, unit: int) -> float:
    """Return where the rest of the row must end."""
    plain = font(0.74 * unit)
    text = shortened(drawable(tile.right_text), plain, 0.4 * (right - left))
    pen.text((right, middle), text, _ACCENT, plain, "rm")
    return right - plain.getlength(text) - unit / 3


def _draw_name(pen: ImageDraw, tile: Tile, left: float, right: float, middle: float, unit: int) -> None:
    bold, suffix = font(unit, bold=True), f" {tile.suffix}".rstrip()
    name = shortened(drawable_name(tile.name), bold, right - left - bold.getlength(suffix))
    pen.text((left, middle), name, _INK, bold, "lm")
    pen.text((left + bold.getlength(name), middle), suffix, _ACCENT, bold, "lm")


def _draw_badge(image: Image.Image, badge: Badge, left: int, top: int, side: int) -> None:
    """Draw a white icon on a rounded square, like the `emblem` of templates/parts.html."""
    shade = Image.linear_gradient("L").resize((side, side)).point(lambda level: 30 + 0.35 * level)
    square, large = ImageOps.colorize(shade, badge.colour, _PAGE), side * _SMOOTHING
    corners = Image.new("L", (large, large))
    ImageDraw(corners).rounded_rectangle((0, 0, large, large), min(0.26 * side, 28) * _SMOOTHING, 255)
    image.paste(square, (left, top), corners.reduce(_SMOOTHING))
    margin, path = side // 10, finders.find(f"vendor/game-icons/{badge.icon}.svg")
    icon = Image.open(BytesIO(svg_to_bytes(svg_path=path, width=side - 2 * margin, skip_system_fonts=True)))
    image.paste("white", (left + margin, top + margin), icon)
