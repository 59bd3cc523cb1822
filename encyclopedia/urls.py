from django.urls import path, re_path

from encyclopedia import entry, history, lists, views

urlpatterns = [
    path("packs", views.packs, name="packs"),
    path("skirmish/packs", views.packs, {"game": "skirmish"}, name="skirmish_packs"),
    path("packs/<pack>", views.overview, name="pack"),
    path("packs/<pack>/rules", views.rules, name="pack_rules"),
    path("packs/<pack>/history", history.history, name="history"),
    path("packs/<pack>/changes", history.changes_page, name="changes"),
    re_path(
        r"^packs/(?P<pack>[^/]+)/download(?P<suffix>\.xlsx|\.yaml|\.json)$", views.download_pack, name="download_pack"
    ),
    path("packs/<pack>/<kind>.csv", views.download_table, name="download_table"),
    path("packs/<pack>/<kind>", lists.entries, name="entries"),
    path("packs/<pack>/<kind>/<slug>", entry.entry_page, name="entry"),
]
