from django.urls import path, re_path

from roster.browse import choosing, history, matchups, unmodelled, views
from roster.browse import entries as entry_views
from roster.edit import chart, entries, maintainers, packs, sets, uploads, versions

EDITING = [
    path("new-pack", packs.new_pack, name="new_pack"),
    path("new-pack/upload", uploads.upload_new, name="upload_new"),
    path("add-to-pack", packs.add_to_pack, name="add_to_pack"),
    path("save-set", sets.save_set, name="save_set"),
    path("packs/<pack>/copy", packs.copy_pack, name="copy_pack"),
    path("packs/<pack>/delete", packs.delete_pack, name="delete_pack"),
    path("packs/<pack>/restore", packs.restore_pack, name="restore_pack"),
    path("packs/<pack>/erase", packs.erase_deleted_pack, name="erase_pack"),
    path("packs/<pack>/share", packs.share_pack, name="share_pack"),
    path("packs/<pack>/go-back", packs.go_back, name="go_back"),
    path("packs/<pack>/settings", entries.edit_settings, name="pack_settings"),
    path("packs/<pack>/chart", chart.edit_chart, name="edit_chart"),
    path("packs/<pack>/upload", uploads.upload, name="upload"),
    path("packs/<pack>/new/<kind>", entries.edit_entry, name="new_entry"),
    path("packs/<pack>/<kind>/<slug>/edit", entries.edit_entry, name="edit_entry"),
    path("packs/<pack>/<kind>/<slug>/delete", entries.delete_entry, name="delete_entry"),
    path("packs/<pack>/heroes/<hero>/sets/new", sets.edit_set, name="new_set"),
    path("packs/<pack>/heroes/<hero>/sets/<slug>/edit", sets.edit_set, name="edit_set"),
    path("packs/<pack>/heroes/<hero>/sets/<slug>/delete", sets.delete_set, name="delete_set"),
]
MAINTAINING = [
    path("invitations/<path:token>", maintainers.invitation_page, name="invitation"),
    path("packs/<pack>/maintainers", maintainers.maintainers, name="maintainers"),
    path("packs/<pack>/version", versions.edit_version, name="edit_version"),
    path("packs/<pack>/hold", versions.hold_changes, name="hold_changes"),
]
# The pages that read a pack come last, since a `<kind>` could be any word.
urlpatterns = [
    *EDITING,
    *MAINTAINING,
    path("heroes", choosing.pack_in_use, name="heroes"),
    path("packs", choosing.packs, name="packs"),
    path("packs/<pack>", views.front_page, name="pack"),
    path("packs/<pack>/files", views.files, name="pack_files"),
    path("packs/<pack>/use", choosing.use_pack, name="use_pack"),
    path("packs/<pack>/to-model", unmodelled.left_to_model_page, name="left_to_model"),
    path("packs/<pack>/to-model/next", entries.next_to_model, name="next_to_model"),
    path("packs/<pack>/rules", views.rules, name="pack_rules"),
    path("packs/<pack>/history", history.history, name="history"),
    path("packs/<pack>/changes", history.changes_page, name="changes"),
    re_path(
        r"^packs/(?P<pack>[^/]+)/download(?P<suffix>\.xlsx|\.yaml|\.json)$", views.download_pack, name="download_pack"
    ),
    path("packs/<pack>/heroes/<slug>/matchups", matchups.matchups_page, name="hero_matchups"),
    path("packs/<pack>/<kind>.csv", views.download_table, name="download_table"),
    path("packs/<pack>/<kind>", entry_views.entry_list, name="entries"),
    path("packs/<pack>/<kind>/<slug>", entry_views.entry_page, name="entry"),
]
