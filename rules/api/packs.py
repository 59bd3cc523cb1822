"""The routes that read packs."""

from itertools import islice
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import get_conditional_response
from ninja import Query, Router
from ninja.params.functions import Path
from pydantic import BaseModel, Field, create_model

from rules.api.answers import Answer, json_response, problem_response
from rules.entry import PackEntry
from rules.faults import Fault
from rules.heroes import entries
from rules.heroes.entries import HeroPack
from rules.packs.canonical import document_of
from rules.packs.catalogue import Catalogue, Kind
from rules.packs.lookup import Lookup
from rules.packs.shelf import DEFAULT_PACK, Shelf, listed_packs
from rules.shapes import Name, Names
from rules.wording.effects import describe
from rules.wording.terms import local, name_of, stat_change

router = Router(tags=["packs"])

PackInPath = Annotated[
    str, Path(description="A pack’s slug or name; `slug@revision` pins a revision.", example=DEFAULT_PACK)
]


class Paging(BaseModel):
    limit: int = Field(100, ge=1, le=10_000)
    offset: int = Field(0, ge=0, le=1_000_000_000)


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
def list_packs(request: HttpRequest, paging: Query[Paging]) -> HttpResponse:
    """Those that the operator lists. A player’s own pack is found by its slug only."""
    rows = listed_packs().order_by("slug").values_list("slug", "game", "name_en", "name_fr", "current__digest")
    items = [
        PackSummary(slug=slug, game=game, name=(name := Names(en=en, fr=fr)), label=local(name), revision=revision)
        for slug, game, en, fr, revision in rows[paging.offset : paging.offset + paging.limit]
    ]
    return json_response(PackPage(items=items, count=rows.count()))


@router.get("/packs/{slug}", response={200: HeroPack, 304: None}, summary="A whole pack", operation_id="get_pack")
def get_pack(request: HttpRequest, slug: PackInPath) -> HttpResponse:
    """The document as `escouade loadpack` reads it, defaults left out. Its revision is the `ETag`."""
    catalogue = Shelf().find(slug)
    if isinstance(catalogue, Fault):
        return _no_pack(catalogue)
    etag = f'"{catalogue.revision}"'
    response = get_conditional_response(request, etag) or JsonResponse(
        document_of(catalogue.pack), json_dumps_params={"ensure_ascii": False}
    )
    response["ETag"] = etag
    return response


@router.get("/schemas/pack", response=dict[str, Any], summary="The pack format", operation_id="get_pack_schema")
def get_pack_schema(request: HttpRequest) -> HttpResponse:
    """A JSON Schema, for editors. It checks shape only: `loadpack` also checks names, and where an effect may stand."""
    schema = HeroPack.model_json_schema()
    schema["properties"]["$schema"] = {"type": "string"}
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return JsonResponse(dialect | schema | {"title": "Escouade pack"}, json_dumps_params={"ensure_ascii": False})


def _add_routes(kind: Kind, shape: type[PackEntry], example: str) -> None:
    noun = shape.__name__.removeprefix("Pack")
    one: Any = create_model(f"{noun}Answer", __base__=(Worded, shape), __cls_kwargs__={"extra": "ignore"})
    page = create_model(f"{noun}Page", __base__=FromPack, items=(list[one], ...), count=(int, ...))

    def worded(catalogue: Catalogue, entry: PackEntry) -> Any:
        added: dict[str, Any] = {"pack": catalogue.slug, "revision": catalogue.revision, "label": name_of(entry)}
        return one.model_construct(**dict(entry), **added, text=_text(entry, catalogue))

    @router.get(f"/packs/{{slug}}/{kind}", response=page, summary=f"List the {kind}", operation_id=f"list_{kind}")
    def list_entries(request: HttpRequest, slug: PackInPath, paging: Query[Paging]) -> HttpResponse:
        catalogue = Shelf().find(slug)
        if isinstance(catalogue, Fault):
            return _no_pack(catalogue)
        found = catalogue.entries(kind)
        items = [worded(catalogue, e) for e in islice(found.values(), paging.offset, paging.offset + paging.limit)]
        return json_response(page(pack=catalogue.slug, revision=catalogue.revision, items=items, count=len(found)))

    in_path: Any = Path(description="Its slug, or its name in either language.", example=example)

    @router.get(
        f"/packs/{{slug}}/{kind}/{{entry}}",
        response=one,
        summary=f"One {noun.lower()}",
        operation_id=f"get_{noun.lower()}",
    )
    def get_entry(request: HttpRequest, slug: PackInPath, entry: str = in_path) -> HttpResponse:
        catalogue = Shelf().find(slug)
        if isinstance(catalogue, Fault):
            return _no_pack(catalogue)
        found = Lookup(catalogue.indexes).slug(kind, entry)
        if isinstance(found, Fault):
            return problem_response(404, [found.under("entry")])
        return json_response(worded(catalogue, catalogue.entries(kind)[found]))


def _no_pack(fault: Fault) -> HttpResponse:
    return problem_response(410 if fault.code == "pack_removed" else 404, [fault.under("pack")])


def _text(entry: PackEntry, catalogue: Catalogue) -> list[str]:
    match entry:
        case entries.PackHero():
            return describe(entry.passive, catalogue)
        case entries.Trait():
            return [stat_change(entry.up, entry.down)]
        case entries.PackSkill() | entries.PackItem() | entries.Terrain() | entries.Hazard():
            return describe(entry, catalogue)
    return []


_add_routes("heroes", entries.PackHero, "tisonne")
_add_routes("skills", entries.PackSkill, "cinder-lance")
_add_routes("items", entries.PackItem, "field-rations")
_add_routes("traits", entries.Trait, "scholarly")
_add_routes("types", entries.Type, "ember")
_add_routes("terrains", entries.Terrain, "bloom")
_add_routes("hazards", entries.Hazard, "mines")
