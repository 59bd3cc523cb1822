from django.urls import path

from teambuilder.common.page.erasure import delete_my_data
from teambuilder.common.page.files import download_all, load_all
from teambuilder.common.page.links import my_links, withdraw_links
from teambuilder.common.page.mine import mine
from teambuilder.page import files
from teambuilder.page.collection import my_teams
from teambuilder.page.editor import TeamEditor
from teambuilder.page.importer import import_page
from teambuilder.page.shared import shared_teams

urlpatterns = [
    path("teams", my_teams.page, name="teams"),
    path("teams/new", my_teams.new, name="new_team"),
    path("teams/import", import_page, name="import_team"),
    path("teams/download", download_all, {"game": "heroes"}, name="download_teams"),
    path("teams/load", load_all, {"game": "heroes"}, name="load_teams"),
    path("teams/<key>.txt", files.team_text, name="team_text"),
    path("teams/<key>", TeamEditor.view, name="team"),
    path("teams/<key>/duplicate", my_teams.duplicate, name="duplicate_team"),
    path("teams/<key>/delete", my_teams.delete, name="delete_team"),
    path("teams/<key>/restore", my_teams.restore, name="restore_team"),
    path("t/<code>.txt", shared_teams.text, name="share_text"),
    path("t/<code>", shared_teams.page, name="share"),
    path("t/<code>/copy", shared_teams.copy, name="copy_share"),
    path("mine", mine, name="mine"),
    path("links", my_links, name="links"),
    path("links/withdraw", withdraw_links, name="withdraw_links"),
    path("delete-my-data", delete_my_data, name="delete_my_data"),
]
