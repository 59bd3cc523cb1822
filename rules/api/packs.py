"""The routes that read packs."""

from functools import reduce
from itertools import islice
from operator import or_
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import get_conditional_response
from django.utils.text import camel_case_to_spaces
from ninja import Query, Router
from ninja.params.functions import Path
from pydantic import BaseModel, Field, create_model

from rules.api.answers import Answer, json_response, problem_response
from rules.entry import MayBeUnmodelled, PackEntry
from rules.faults import Fault
from rules.heroes import entries
from rules.heroes.entries import HeroPack
from rules.packs.base import AnyCatalogue
from rules.packs.canonical import document_of
from rules.packs.games import GAMES, Game
from rules.packs.heroes.catalogue import Catalogue
from rules.packs.lookup import Lookup
from rules.packs.shelf import DEFAULT_PACK, Shelf, listed_packs
from rules.packs.skirmish.catalogue import DEFAULT_SKIRMISH_PACK
from rules.shapes import Name, Names
from rules.skirmish.entries import SkirmishPack
from rules.wording.heroes.effects import describe
from rules.wording.heroes.terms import stat_change
from rules.wording.names import local, name_of
from rules.wording.skirmish.effects import describe as describe_card

router = Router(tags=["packs"])

_PACK_IN_PATH = "A pack’s slug or name; `slug@revision` pins a revision."
PackInPath = Annotated[str, Path(description=_PACK_IN_PATH, example=DEFAULT_PACK)]


class Paging(BaseModel):
    limit: int = Field(100, ge=1, le=10_000)
    offset: int = Field(0, ge=0, le=1_000_000_000)


class PackQuery(Paging):
    game: Game | None = Field(None, description="Only the packs of this game.")


class WhichGame(BaseModel):
    game: Game = "heroes"


class PackSummary(Answer):
    slug: str
    game: str
    name: Name
    label: str = Field(description="The name in the answer’s language.")
    revision: str


class PackPage(Answer):
    items: list[PackSummary]
    count: int


class FromPack(Answer):
    pack: str
    revision: str


class Worded(FromPack):
    label: str = Field(description="The name in the answer’s language.")
    text: list[str] = Field(description="What it does (for a hero, its passive), a sentence for each effect.")


@router.get("/packs", response=PackPage, summary="List the packs", operation_id="list_packs")
def list_packs(request: HttpRequest, query: Query[PackQuery]) -> HttpResponse:
    """Those that the operator lists. A player’s own pack is found by its slug only."""
    packs = listed_packs().filter(game=query.game) if query.game else listed_packs()
    rows = packs.order_by("slug").values_list("slug", "game", "name_en", "name_fr", "current__digest")
    items = [
        PackSummary(slug=slug, game=game, name=(name := Names(en=en, fr=fr)), label=local(name), revision=revision)
        for slug, game, en, fr, revision in rows[query.offset : query.offset + query.limit]
    ]
    return json_response(PackPage(items=items, count=rows.count()))


@router.get(
    "/packs/{slug}", response={200: HeroPack | SkirmishPack, 304: None}, summary="A whole pack", operation_id="get_pack"
)
def get_pack(request: HttpRequest, slug: PackInPath) -> HttpResponse:
    """The document as `escouade loadpack` reads it, defaults left out. Its revision is the `ETag`."""
    catalogue = Shelf().find_any(slug)
    if isinstance(catalogue, Fault):
        return _no_pack(catalogue)
    etag = f'"{catalogue.revision}"'
    response = get_conditional_response(request, etag) or JsonResponse(
        document_of(catalogue.pack), json_dumps_params={"ensure_ascii": False}
    )
    response["ETag"] = etag
    return response


@router.get("/schemas/pack", response=dict[str, Any], summary="The pack format", operation_id="get_pack_schema")
def get_pack_schema(request: HttpRequest, which: Query[WhichGame]) -> HttpResponse:
    """A JSON Schema, for editors. It checks shape only: `loadpack` also checks names, and where an effect may stand."""
    schema = GAMES[which.game].shape.model_json_schema()
    schema["properties"] |= {"$schema": {"type": "string"}, "$source": {"type": "string"}}
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return JsonResponse(dialect | schema | {"title": "Escouade pack"}, json_dumps_params={"ensure_ascii": False})


def _add_routes(kind: str, noun: str, example: str) -> None:
    """For the packs of each game that has this kind. The example is from the first one's bundled pack."""
    games = [game for game in GAMES.values() if kind in game.kinds]
    ones, pages = {}, {}
    for game in games:
        name = noun if game is Catalogue else f"Skirmish{noun}"
        one: Any = create_model(
            f"{name}Answer", __base__=(Worded, game.kinds[kind]), __cls_kwargs__={"extra": "ignore"}
        )
        ones[game.game] = one
        pages[game.game] = create_model(f"{name}Page", __base__=FromPack, items=(list[one], ...), count=(int, ...))
    pack_in_path: Any = Path(
        description=_PACK_IN_PATH, example=DEFAULT_PACK if Catalogue in games else DEFAULT_SKIRMISH_PACK
    )
    singular = camel_case_to_spaces(noun)

    def find(slug: str) -> AnyCatalogue | Fault:
        return Shelf().find_any(slug) if len(games) > 1 else Shelf().find_as(games[0], slug)

    def worded(catalogue: AnyCatalogue, entry: PackEntry) -> Any:
        added: dict[str, Any] = {"pack": catalogue.slug, "revision": catalogue.revision, "label": name_of(entry)}
        return ones[catalogue.game].model_construct(**_fields(entry), **added, text=_text(entry, catalogue))

    @router.get(
        f"/packs/{{slug}}/{kind}",
        response=reduce(or_, pages.values()),
        summary=f"List the {kind.replace('_', ' ')}",
        operation_id=f"list_{kind}",
    )
    def list_entries(request: HttpRequest, paging: Query[Paging], slug: str = pack_in_path) -> HttpResponse:
        catalogue = find(slug)
        if isinstance(catalogue, Fault):
            return _no_pack(catalogue)
        found, page = catalogue.entries(kind), pages[catalogue.game]
        items = [worded(catalogue, e) for e in islice(found.values(), paging.offset, paging.offset + paging.limit)]
        return json_response(page(pack=catalogue.slug, revision=catalogue.revision, items=items, count=len(found)))

    in_path: Any = Path(description="Its slug, or its name in either language.", example=example)

    @router.get(
        f"/packs/{{slug}}/{kind}/{{entry}}",
        response=reduce(or_, ones.values()),
        summary=f"One {singular}",
        operation_id=f"get_{singular.replace(' ', '_')}",
    )
    def get_entry(request: HttpRequest, slug: str = pack_in_path, entry: str = in_path) -> HttpResponse:
        catalogue = find(slug)
        if isinstance(catalogue, Fault):
            return _no_pack(catalogue)
        found = Lookup(catalogue.indexes).slug(kind, entry)
        if isinstance(found, Fault):
            return problem_response(404, [found.under("entry")])
        return json_response(worded(catalogue, catalogue.entries(kind)[found]))


def _fields(entry: PackEntry | entries.Passive) -> dict[str, Any]:
    """`unmodelled` says whether results are inexact, even where the author left it out."""
    fields = dict(entry)
    if isinstance(entry, MayBeUnmodelled):
        fields["unmodelled"] = entry.is_unmodelled
    if isinstance(entry, entries.PackHero):
        fields["passive"] = entry.passive.model_copy(update=_fields(entry.passive))
    return fields


def _no_pack(fault: Fault) -> HttpResponse:
    return problem_response(410 if fault.code == "pack_removed" else 404, [fault.under("pack")])


def _text(entry: PackEntry, catalogue: AnyCatalogue) -> list[str]:
    if not isinstance(catalogue, Catalogue):
        return describe_card(entry)
    match entry:
        case entries.PackHero():
            return describe(entry.passive, catalogue)
        case entries.Trait():
            return [stat_change(entry.up, entry.down)]
        case entries.PackSkill() | entries.PackItem() | entries.Terrain() | entries.Hazard():
            return describe(entry, catalogue)
    return []


_add_routes("heroes", "Hero", "tisonne")
_add_routes("skills", "Skill", "cinder-lance")
_add_routes("items", "Item", "field-rations")
_add_routes("traits", "Trait", "scholarly")
_add_routes("types", "Type", "ember")
_add_routes("terrains", "Terrain", "bloom")
_add_routes("hazards", "Hazard", "mines")
_add_routes("dice", "Die", "black")
_add_routes("factions", "Faction", "haulers")
_add_routes("units", "Unit", "harpooner")
_add_routes("weapons", "Weapon", "boathook")
_add_routes("armors", "Armor", "cork-jacket")
_add_routes("power_armors", "PowerArmor", "brass-lobster")
_add_routes("mods", "Mod", "sextant-sight")
_add_routes("leaders", "Leader", "cool-head")
