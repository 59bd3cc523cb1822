from django.urls import path

from calculator.page.reveal.views import reveal_page
from calculator.page.roster import roster
from calculator.page.saved import load_member, save_build
from calculator.page.views import calculator

urlpatterns = [
    path("", calculator, name="calculator"),
    path("roster", roster, name="roster"),
    path("reveal", reveal_page, name="reveal"),
    path("load", load_member, name="load_member"),
    path("save", save_build, name="save_build"),
]
