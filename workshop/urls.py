from django.urls import path

from workshop import entries, packs, uploads
from workshop.heroes import chart

urlpatterns = [
    path("new-pack", packs.new_pack, name="new_pack"),
    path("skirmish/new-pack", packs.new_pack, {"game": "skirmish"}, name="new_skirmish_pack"),
    path("new-pack/upload", uploads.upload_new, name="upload_new"),
    path("skirmish/new-pack/upload", uploads.upload_new, {"game": "skirmish"}, name="upload_new_skirmish"),
    path("add-to-pack", packs.add_to_pack, name="add_to_pack"),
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
]
