from django.urls import path

from teambuilder.page.files import download_all, load_all
from teambuilder.skirmish.page.collection import my_warbands
from teambuilder.skirmish.page.editor import WarbandEditor
from teambuilder.skirmish.page.files import warband_text
from teambuilder.skirmish.page.importer import import_warband
from teambuilder.skirmish.page.printing import print_own
from teambuilder.skirmish.page.shared import shared_warbands
from teambuilder.skirmish.page.table.views import table, table_worker

urlpatterns = [
    path("warbands", my_warbands.page, name="warbands"),
    path("warbands/new", my_warbands.new, name="new_warband"),
    path("warbands/import", import_warband, name="import_warband"),
    path("warbands/download", download_all, {"game": "skirmish"}, name="download_warbands"),
    path("warbands/load", load_all, {"game": "skirmish"}, name="load_warbands"),
    path("warbands/table-worker.js", table_worker, name="table_worker"),
    path("warbands/<key>.txt", warband_text, name="warband_text"),
    path("warbands/<str:key>/table", table, name="warband_table"),
    path("warbands/<key>/duplicate", my_warbands.duplicate, name="duplicate_warband"),
    path("warbands/<key>/delete", my_warbands.delete, name="delete_warband"),
    path("warbands/<key>/restore", my_warbands.restore, name="restore_warband"),
    # Last, since a key could be any word.
    path("warbands/<key>", WarbandEditor.view, name="warband"),
    path("warbands/<key>/print", print_own, name="warband_print"),
    path("w/<code>.txt", shared_warbands.text, name="warband_share_text"),
    path("w/<code>", shared_warbands.page, name="warband_share"),
    path("w/<code>/copy", shared_warbands.copy, name="copy_warband_share"),
    path("w/<code>/print", shared_warbands.print_sheet, name="warband_share_print"),
]
