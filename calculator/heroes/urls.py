from django.urls import path

from calculator.heroes.battle.page.setup import new_battle
from calculator.heroes.battle.page.simulation import simulate
from calculator.heroes.battle.page.views import battle, replay
from calculator.heroes.page.reveal.views import reveal_page
from calculator.heroes.page.roster import roster
from calculator.heroes.page.saved import load_member, save_build
from calculator.heroes.page.versus import versus
from calculator.heroes.page.views import calculator

urlpatterns = [
    path("", calculator, name="calculator"),
    path("roster", roster, name="roster"),
    path("reveal", reveal_page, name="reveal"),
    path("versus", versus, name="versus"),
    path("new-battle", new_battle, name="new_battle"),
    path("battle", battle, name="battle"),
    path("replay", replay, name="replay"),
    path("simulate", simulate, name="simulate"),
    path("load", load_member, name="load_member"),
    path("save", save_build, name="save_build"),
]
