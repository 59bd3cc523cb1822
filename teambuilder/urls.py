from django.urls import path, re_path

from teambuilder.advice.taking import take_advice
from teambuilder.advice.views import complete_team, suggest_hero, suggest_set, suggested_heroes
from teambuilder.common.views.my_data import delete_my_data, download_all, load_all, mine, my_links, withdraw_links
from teambuilder.saved_builds import saved_choices
from teambuilder.views.editor import TeamEditorView
from teambuilder.views.importer import import_page
from teambuilder.views.teams import my_teams, shared_teams
from teambuilder.views.threats import threats_page

urlpatterns = [
    path("teams", my_teams.page, name="teams"),
    path("teams/new", my_teams.new, name="new_team"),
    path("teams/import", import_page, name="import_team"),
    path("teams/download", download_all, {"game": "heroes"}, name="download_teams"),
    path("teams/load", load_all, {"game": "heroes"}, name="load_teams"),
    path("teams/<key>.txt", my_teams.text, name="team_text"),
    path("teams/<key>", TeamEditorView.view, name="team"),
    path("teams/<key>/duplicate", my_teams.duplicate, name="duplicate_team"),
    path("teams/<key>/delete", my_teams.delete, name="delete_team"),
    path("teams/<key>/restore", my_teams.restore, name="restore_team"),
    path("teams/<key>/take", take_advice, name="take_advice"),
    path("suggest/set", suggest_set, name="suggest_set"),
    path("suggest/hero", suggest_hero, name="suggest_hero"),
    path("suggest/hero/panel", suggested_heroes, name="suggested_heroes"),
    path("suggest/team", complete_team, name="complete_team"),
    path("t/<code>.txt", shared_teams.text, name="share_text"),
    re_path(r"^t/(?P<code>[^/.]+)\.(?P<language>en|fr)\.png$", shared_teams.picture, name="share_picture"),
    path("t/<code>", shared_teams.page, name="share"),
    path("t/<code>/copy", shared_teams.copy, name="copy_share"),
    path("threats", threats_page, name="threats"),
    re_path(r"^my-builds/(?P<pack>[^/]+)/(?P<language>en|fr)\.json$", saved_choices, name="saved_choices"),
    path("mine", mine, name="mine"),
    path("links", my_links, name="links"),
    path("links/withdraw", withdraw_links, name="withdraw_links"),
    path("delete-my-data", delete_my_data, name="delete_my_data"),
]
