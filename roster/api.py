"""The API routes that read packs."""

from functools import reduce
from itertools import islice
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, Literal

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import get_conditional_response
from django.utils.text import camel_case_to_spaces
from ninja import Query, Router
from ninja.params.functions import Path
from pydantic import BaseModel, Field, create_model

from core.api import Answer, json_response, problem_response
from core.entry import MayBeUnmodelled, PackEntry
from core.faults import Fault
from core.schemas import Name, Names
from core.wording.names import localized, name_of
from packs.canonical import document_of
from packs.catalogue import AnyCatalogue
from packs.games import GAMES
from packs.names import Lookup
from packs.repository import PackRepository, listed_packs
from roster.games import ROSTERS
from rules.catalogue import DEFAULT_PACK
from rules.engine import entries

router = Router(tags=["packs"])

_PACK_IN_PATH = "A pack’s slug or name; `slug@revision` pins a revision."
PackInPath = Annotated[str, Path(description=_PACK_IN_PATH, example=DEFAULT_PACK)]
if TYPE_CHECKING:
    Game = str
else:
    Game = Literal[*GAMES]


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


class DescribedEntry(FromPack):
    label: str = Field(description="The name in the answer’s language.")
    text: list[str] = Field(description="What it does (for a hero, its passive), a sentence for each effect.")


@router.get("/packs", response=PackPage, summary="List the packs", operation_id="list_packs")
def list_packs(request: HttpRequest, query: Query[PackQuery]) -> HttpResponse:
    """Returns the packs that the operator lists. A player’s own pack is found by its slug only."""
    packs = listed_packs().filter(game=query.game) if query.game else listed_packs()
    rows = packs.order_by("slug").values_list("slug", "game", "name_en", "name_fr", "current__digest")
    items = [
        PackSummary(slug=slug, game=game, name=(name := Names(en=en, fr=fr)), label=localized(name), revision=revision)
        for slug, game, en, fr, revision in rows[query.offset : query.offset + query.limit]
    ]
    return json_response(PackPage(items=items, count=rows.count()))


@router.get(
    "/packs/{slug}",
    response={200: reduce(or_, (game.schema for game in GAMES.values())), 304: None},
    summary="A whole pack",
    operation_id="get_pack",
)
def get_pack(request: HttpRequest, slug: PackInPath) -> HttpResponse:
    """The document as `escouade loadpack` reads it, defaults left out. Its revision is the `ETag`."""
    catalogue = PackRepository().find_any(slug)
    if isinstance(catalogue, Fault):
        return pack_not_found(catalogue)
    etag = f'"{catalogue.revision}"'
    response = get_conditional_response(request, etag) or JsonResponse(
        document_of(catalogue.pack), json_dumps_params={"ensure_ascii": False}
    )
    response["ETag"] = etag
    return response


@router.get("/schemas/pack", response=dict[str, Any], summary="The pack format", operation_id="get_pack_schema")
def get_pack_schema(request: HttpRequest, which: Query[WhichGame]) -> HttpResponse:
    """A JSON Schema, for editors. It checks shape only: `loadpack` also checks names, and where an effect may stand."""
    schema = GAMES[which.game].schema.model_json_schema()
    schema["properties"] |= {"$schema": {"type": "string"}, "$source": {"type": "string"}}
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return JsonResponse(dialect | schema | {"title": "Escouade pack"}, json_dumps_params={"ensure_ascii": False})


def _add_entry_routes(kind: str) -> None:
    """Add the list and detail routes of one kind of entry, for every game that has that kind."""
    games = [game for game in GAMES.values() if kind in game.kinds]
    noun, example = ROSTERS[games[0].game].api_kinds[kind]
    entry_schemas, page_schemas = {}, {}
    for game in games:
        name = ROSTERS[game.game].api_prefix + noun
        entry_schema: Any = create_model(
            f"{name}Answer", __base__=(DescribedEntry, game.kinds[kind]), __cls_kwargs__={"extra": "ignore"}
        )
        entry_schemas[game.game] = entry_schema
        page_schemas[game.game] = create_model(
            f"{name}Page", __base__=FromPack, items=(list[entry_schema], ...), count=(int, ...)
        )
    pack_in_path: Any = Path(description=_PACK_IN_PATH, example=games[0].default_pack)
    singular = camel_case_to_spaces(noun)

    def find(slug: str) -> AnyCatalogue | Fault:
        return PackRepository().find_any(slug) if len(games) > 1 else PackRepository().find(games[0], slug)

    def described(catalogue: AnyCatalogue, entry: PackEntry) -> Any:
        added: dict[str, Any] = {"pack": catalogue.slug, "revision": catalogue.revision, "label": name_of(entry)}
        text = ROSTERS[catalogue.game].describe(entry, catalogue)
        return entry_schemas[catalogue.game].model_construct(**_entry_fields(entry), **added, text=text)

    @router.get(
        f"/packs/{{slug}}/{kind}",
        response=reduce(or_, page_schemas.values()),
        summary=f"List the {kind.replace('_', ' ')}",
        operation_id=f"list_{kind}",
    )
    def list_entries(request: HttpRequest, paging: Query[Paging], slug: str = pack_in_path) -> HttpResponse:
        catalogue = find(slug)
        if isinstance(catalogue, Fault):
            return pack_not_found(catalogue)
        found, page = catalogue.entries(kind), page_schemas[catalogue.game]
        items = [described(catalogue, e) for e in islice(found.values(), paging.offset, paging.offset + paging.limit)]
        return json_response(page(pack=catalogue.slug, revision=catalogue.revision, items=items, count=len(found)))

    entry_in_path: Any = Path(description="Its slug, or its name in either language.", example=example)

    @router.get(
        f"/packs/{{slug}}/{kind}/{{entry}}",
        response=reduce(or_, entry_schemas.values()),
        summary=f"One {singular}",
        operation_id=f"get_{singular.replace(' ', '_')}",
    )
    def get_entry(request: HttpRequest, slug: str = pack_in_path, entry: str = entry_in_path) -> HttpResponse:
        catalogue = find(slug)
        if isinstance(catalogue, Fault):
            return pack_not_found(catalogue)
        found = Lookup(catalogue.indexes).slug(kind, entry)
        if isinstance(found, Fault):
            return problem_response(404, [found.under("entry")])
        return json_response(described(catalogue, catalogue.entries(kind)[found]))


def _entry_fields(entry: PackEntry | entries.Passive) -> dict[str, Any]:
    """Return an entry's fields, with `unmodelled` filled in even where the author left it out."""
    fields = dict(entry)
    if isinstance(entry, MayBeUnmodelled):
        fields["unmodelled"] = entry.is_unmodelled
    if isinstance(entry, entries.PackHero):
        fields["passive"] = entry.passive.model_copy(update=_entry_fields(entry.passive))
    return fields


def pack_not_found(fault: Fault) -> HttpResponse:
    return problem_response(410 if fault.code == "pack_removed" else 404, [fault.under("pack")])


# A kind that several games have gets one pair of routes, with the first game's example.
for _kind in dict.fromkeys(kind for roster in ROSTERS.values() for kind in roster.api_kinds):
    _add_entry_routes(_kind)
