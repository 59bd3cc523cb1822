from django.urls import path

from battles.views.lead import choose_leads
from battles.views.new_battle import new_battle
from battles.views.play import battle, battle_hint, replay
from battles.views.position import set_up_position
from battles.views.simulation import simulate
from battles.views.versus import versus

urlpatterns = [
    path("versus", versus, name="versus"),
    path("new-battle", new_battle, name="new_battle"),
    path("lead", choose_leads, name="lead"),
    path("position", set_up_position, name="position"),
    path("battle", battle, name="battle"),
    path("hint", battle_hint, name="hint"),
    path("replay", replay, name="replay"),
    path("simulate", simulate, name="simulate"),
]
