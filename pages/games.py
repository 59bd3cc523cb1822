"""A page of neither game, such as the one of devices, keeps the header of the game that the visitor came from."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse


def game_of(request: HttpRequest) -> str:
    return "skirmish" if request.GET.get("game") == "skirmish" else "heroes"


def redirect_in_game(request: HttpRequest, view: str) -> HttpResponse:
    return redirect(reverse(view) + "?game=skirmish" * (game_of(request) == "skirmish"))
