from django.urls import path

from battles.page.setup import new_battle
from battles.page.simulation import simulate
from battles.page.versus import versus
from battles.page.views import battle, replay

urlpatterns = [
    path("versus", versus, name="versus"),
    path("new-battle", new_battle, name="new_battle"),
    path("battle", battle, name="battle"),
    path("replay", replay, name="replay"),
    path("simulate", simulate, name="simulate"),
]
