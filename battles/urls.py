from django.urls import path

from battles.views.play import battle, new_battle, replay
from battles.views.simulation import simulate
from battles.views.versus import versus

urlpatterns = [
    path("versus", versus, name="versus"),
    path("new-battle", new_battle, name="new_battle"),
    path("battle", battle, name="battle"),
    path("replay", replay, name="replay"),
    path("simulate", simulate, name="simulate"),
]
