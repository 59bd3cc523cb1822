"""The upload page's menus as flags of `loadpack`, and the flag to suggest for each message."""

from argparse import ArgumentParser
from collections.abc import Iterator, Mapping
from shlex import quote
from typing import Any

from django.core.management.base import CommandError

from roster.menus import ADD, KEEP, LEAVE_OUT, Menu, menu_key
from roster.tables.chart import CHART_ROWS
from roster.upload import Upload

# By a menu's topic: what its flag takes, and its help.
_FLAGS = {
    "sheet": ("NAME=KIND", "what a workbook's sheet holds, or - to leave it out"),
    "header-row": ("ROW", "the row that holds the headers, or 0 for none"),
    "column": ("HEADER=FIELD", "what a column is, or - to leave it out"),
    "default": ("FIELD=VALUE", "what new entries get for a column that the table lacks"),
    "value": ("TEXT=VALUE", "what an unknown value stands for: + adds it by name, and - leaves it out"),
    "unknown": ("KIND=add|-", "add by name, or leave out, every entry of a kind that the pack lacks"),
    "skip-rows": ("ROWS", "rows to leave out, such as 3,10-12"),
    "keep-rows": ("ROWS", "rows to read, though they look like totals or footnotes"),
}
_HINTS = {"missing": ("column", "default")}


def add_table_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(
        "reading tables", "Each flag may be repeated. For one table of a workbook, start its value with KIND!"
    )
    for topic, (metavar, help_text) in _FLAGS.items():
        group.add_argument(f"--{topic}", action="append", default=[], metavar=metavar, help=help_text)
    group.add_argument("--chart-rows", choices=CHART_ROWS, help="what the rows of a type chart are")
    group.add_argument(
        "--inexact-skills",
        choices=(KEEP, "refuse"),
        help="keep attacks with no power, and priorities beyond 1 or -1, as not modelled",
    )


def answers_of(options: Mapping[str, Any]) -> dict[str, str]:
    answers = {menu_key(topic): options[topic.replace("-", "_")] or "" for topic in ("chart-rows", "inexact-skills")}
    for topic, scope, subject, answer in _given(options):
        key = menu_key(topic, scope, subject)
        answers[key] = f"{answers[key]},{answer}" if key in answers and topic.endswith("-rows") else answer
    return answers


def refuse_unused_flags(options: Mapping[str, Any], upload: Upload) -> None:
    """Refuse a flag whose header or sheet is mistyped, or it would change nothing in silence."""
    offered = {menu_key(menu.topic, scope, menu.subject): menu for menu in upload.menus for scope in (menu.scope, "")}
    for topic, scope, subject, answer in _given(options):
        menu = offered.get(menu_key(topic, scope, subject))
        # A value that needed its flag once may be known by now.
        if menu is None and upload.candidate and topic not in ("value", "unknown", "default"):
            raise CommandError(
                f"--{topic} {quote(subject or scope or answer)} fits nothing in the file, so nothing was changed."
            )
        if menu and not menu.option(answer):
            raise CommandError(f"--{topic}: “{answer}” is not one of: {_choices(menu)}.")


def question_hint(menu: Menu, upload: Upload) -> str:
    if menu.topic == "chart-rows":
        return " ".join(f"If {sentence}, add --chart-rows {rows}." for rows, sentence in menu.options.items())
    if menu.topic == "sheet" and len(upload.grids) == 1:
        return f"Add --table KIND, with one of: {', '.join(kind for kind in menu.options if kind != LEAVE_OUT)}."
    placeholder = _FLAGS[menu.topic][0].rpartition("=")[2]
    hint = f"Add --{menu.topic} {quote(f'{menu.subject}={placeholder}')}, with one of: {_choices(menu)}."
    if menu.topic == "value" and ADD in menu.options:
        return f"To add them all by name, add --unknown {menu.scope}=add. For one: {hint[4:]}"
    return hint


def finding_hint(topic: str) -> str:
    if topic == "pack":
        return " Add --into SLUG, or --new SLUG to start one."
    flags = [f"--{each} {_FLAGS[each][0]}" for each in _HINTS.get(topic, (topic,)) if each]
    return f" To change this, add {' or '.join(flags)}." if flags else ""


def faulty_rows_hints(upload: Upload) -> Iterator[str]:
    if any(menu.topic == "inexact-skills" and menu.value != KEEP for menu in upload.menus):
        yield "To keep attacks with no power or a priority beyond ±1, as not modelled, add --inexact-skills keep."
    for sheet in upload.sheets:
        if rows := ",".join(
            str(row.number) for row in sheet.rows if (sheet.grid.name, row.number) in upload.faulty_rows
        ):
            scope = f"{sheet.content}!" * (len(upload.sheets) > 1)
            yield f"To load the other rows, add --skip-rows {quote(scope + rows)}."


def _given(options: Mapping[str, Any]) -> Iterator[tuple[str, str, str, str]]:
    """Yield each flag's topic, scope, subject and answer."""
    for topic, (metavar, _help_text) in _FLAGS.items():
        for text in options[topic.replace("-", "_")]:
            scope, mark, rest = text.partition("!")
            if not (mark and scope.isidentifier() and scope.islower()):
                scope, rest = "", text
            subject, mark, answer = rest.rpartition("=")
            if not answer or bool(mark) != ("=" in metavar):
                raise CommandError(f"--{topic} takes {metavar}, and not “{text}”.")
            yield topic, scope, subject, ADD if (topic, answer) == ("unknown", "add") else answer


def _choices(menu: Menu) -> str:
    meanings = {ADD: "+ (to add it by name)", LEAVE_OUT: "- (to leave it out)"}
    return ", ".join(meanings.get(value, value) for value in menu.options)
