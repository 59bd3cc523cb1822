from django.urls import path

from calculator.duel.views import duel
from calculator.views.calculator import calculator
from calculator.views.reveal import reveal_page
from calculator.views.roster import roster
from calculator.views.saved_builds import load_member, save_build, suggest_for_side

urlpatterns = [
    path("", calculator, name="calculator"),
    path("duel", duel, name="duel"),
    path("roster", roster, name="roster"),
    path("reveal", reveal_page, name="reveal"),
    path("load", load_member, name="load_member"),
    path("save", save_build, name="save_build"),
    path("suggest/side", suggest_for_side, name="suggest_for_side"),
]
