from django.urls import include, path

from teambuilder.heroes.page import files, shared, teams
from teambuilder.heroes.page.editor import editor
from teambuilder.heroes.page.importer import import_page

urlpatterns = [
    path("teams", teams.my_teams, name="teams"),
    path("teams/new", teams.new_team, name="new_team"),
    path("teams/import", import_page, name="import_team"),
    path("teams/download", files.download_teams, name="download_teams"),
    path("teams/load", files.load_teams, name="load_teams"),
    path("teams/<key>.txt", files.team_text, name="team_text"),
    path("teams/<key>", editor, name="team"),
    path("teams/<key>/duplicate", teams.duplicate_team, name="duplicate_team"),
    path("teams/<key>/delete", teams.delete_team, name="delete_team"),
    path("teams/<key>/restore", teams.restore_team, name="restore_team"),
    path("t/<code>.txt", shared.shared_text, name="share_text"),
    path("t/<code>", shared.shared_team, name="share"),
    path("t/<code>/copy", shared.copy_shared, name="copy_share"),
    path("", include("teambuilder.skirmish.urls")),
]
