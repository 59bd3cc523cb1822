from django.urls import path, re_path

from roster.browse.choosing import pack_in_use, packs
from roster.edit.packs import new_pack
from roster.edit.uploads import upload_new
from skirmish.calculator.views import skirmish
from skirmish.choices import recruits, search_recruits, skirmish_choices
from skirmish.matchups.views import warband_attack, warband_versus
from skirmish.roster.cards import faction_colours
from skirmish.table.views import table, table_worker
from skirmish.warbands.editor import WarbandEditor
from skirmish.warbands.views import import_warband, my_warbands, print_own, shared_warbands
from teambuilder.common.views.my_data import download_all, load_all

urlpatterns = [
    path("skirmish", skirmish, name="skirmish"),
    path("skirmish/versus", warband_versus, name="warband_versus"),
    path("skirmish/versus/attack", warband_attack, name="warband_attack"),
    re_path(r"^assets/(?P<pack>[^/]+)/cards\.(?P<language>en|fr)\.json$", skirmish_choices, name="skirmish_choices"),
    re_path(r"^assets/(?P<pack>[^/]+)/recruits\.(?P<language>en|fr)\.json$", recruits, name="recruits"),
    re_path(r"^assets/(?P<pack>[^/]+)/find\.(?P<language>en|fr)\.json$", search_recruits, name="search_recruits"),
    path("assets/<pack>/factions.css", faction_colours, name="faction_colours"),
    path("skirmish/units", pack_in_use, {"game": "skirmish"}, name="units"),
    path("skirmish/packs", packs, {"game": "skirmish"}, name="skirmish_packs"),
    path("skirmish/new-pack", new_pack, {"game": "skirmish"}, name="new_skirmish_pack"),
    path("skirmish/new-pack/upload", upload_new, {"game": "skirmish"}, name="upload_new_skirmish"),
    path("warbands", my_warbands.page, name="warbands"),
    path("warbands/new", my_warbands.new, name="new_warband"),
    path("warbands/import", import_warband, name="import_warband"),
    path("warbands/download", download_all, {"game": "skirmish"}, name="download_warbands"),
    path("warbands/load", load_all, {"game": "skirmish"}, name="load_warbands"),
    path("warbands/table-worker.js", table_worker, name="table_worker"),
    path("warbands/<key>.txt", my_warbands.text, name="warband_text"),
    path("warbands/<str:key>/table", table, name="warband_table"),
    path("warbands/<key>/duplicate", my_warbands.duplicate, name="duplicate_warband"),
    path("warbands/<key>/delete", my_warbands.delete, name="delete_warband"),
    path("warbands/<key>/restore", my_warbands.restore, name="restore_warband"),
    # Last, since a key could be any word.
    path("warbands/<key>", WarbandEditor.view, name="warband"),
    path("warbands/<key>/print", print_own, name="warband_print"),
    path("w/<code>.txt", shared_warbands.text, name="warband_share_text"),
    re_path(r"^w/(?P<code>[^/.]+)\.(?P<language>en|fr)\.png$", shared_warbands.picture, name="warband_share_picture"),
    path("w/<code>", shared_warbands.page, name="warband_share"),
    path("w/<code>/copy", shared_warbands.copy, name="copy_warband_share"),
    path("w/<code>/print", shared_warbands.print_sheet, name="warband_share_print"),
]
