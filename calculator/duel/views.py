"""A duel's own page. The calculator asks it for the panel alone, since a search would delay the damage figures."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from calculator.duel.panel import duel_panel
from calculator.forms.calculator import ParsedForm
from core.pages.link_previews import link_preview
from core.pages.links import absolute_url
from core.pages.responses import Context
from packs.preferred import defaults_to_preferred_pack
from rules.display.icons import emblem

_PANEL_HEADER = "Panel-Only"


@require_safe
@gzip_page
@defaults_to_preferred_pack("heroes")
def duel(request: HttpRequest) -> HttpResponse:
    form = ParsedForm(request)
    panel = duel_panel(form, absolute_url(request, "duel"))
    context: Context = {"duel": panel, "catalogue": form.catalogue, "query": form.query, "section": "calculator"}
    if _PANEL_HEADER in request.headers:
        response = render(request, "calculator/duel_parts.html", context)
    elif panel is None:
        return redirect(f"{reverse('calculator')}?{form.query}")  # the calculator shows the errors
    else:
        context |= {"left_out": form.ignored_params, "link_preview": link_preview(request, panel["describe"])}
        context["emblems"] = [emblem(side.hero) for side in form.sides]
        response = render(request, "calculator/duel_page.html", context)
    patch_vary_headers(response, [_PANEL_HEADER])
    patch_cache_control(response, no_cache=True)
    return response
