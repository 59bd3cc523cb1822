"""A device is a visitor's browser, identified by a random token in a cookie."""

import hashlib
import re
import secrets
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, TypeVar

from django.conf import settings
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from core.owners.models import Key, Owner
from core.owners.storage import ROW_BYTES, charge_storage
from core.pages.codes import is_code

COOKIE = "device"
PACK_COOKIE_PREFIX = "pack_"  # followed by a game: the pack that the visitor chose for it
TOKEN_LENGTH = 40
TOKEN = re.compile(f"[0-9a-f]{{{TOKEN_LENGTH}}}")

View = Callable[..., HttpResponse]
Response = TypeVar("Response", bound=HttpResponseBase)


def new_token() -> str:
    return secrets.token_hex(TOKEN_LENGTH // 2)


def token_for_form(once: str, purpose: str, subject: str) -> str:
    """Return the same token each time that the form with the code `once` is sent, or a random one with no code."""
    if not is_code(once):
        return new_token()
    return salted_hmac(purpose, subject, algorithm="sha256").hexdigest()[:TOKEN_LENGTH]


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Device:
    def __init__(self, cookie: str) -> None:
        self.is_forgotten = False
        self.token = cookie if TOKEN.fullmatch(cookie) else None

    @cached_property
    def owner(self) -> Owner | None:
        if self.token is None:
            return None
        return Owner.objects.filter(keys__digest=digest_of(self.token), keys__kind=Key.Kind.DEVICE).first()

    def get_or_create_owner(self) -> Owner:
        """Return the device's owner, which is created the first time that the device saves something."""
        if self.owner is None:
            self.token = self.token or new_token()
            try:
                with transaction.atomic():
                    charge_storage(2 * ROW_BYTES)
                    owner = Owner.objects.create()
                    owner.keys.create(kind=Key.Kind.DEVICE, digest=digest_of(self.token))
            except IntegrityError:  # another request of this device came first, or the cookie holds a recovery token
                del self.owner
                self.token = self.token if self.owner else None
                return self.get_or_create_owner()
            self.owner = owner
        return self.owner

    def switch_to(self, owner: Owner) -> None:
        """Attach this device to another owner, with a new token."""
        charge_storage(ROW_BYTES, even_on_a_full_site=True)  # a player must be able to reach their data, and delete it
        self.forget()
        self.token, self.owner = new_token(), owner
        owner.keys.create(kind=Key.Kind.DEVICE, digest=digest_of(self.token))

    def forget(self) -> None:
        """Detach this device from its owner, and have the browser clear what it stores for the site."""
        if self.token:
            Key.objects.filter(digest=digest_of(self.token), kind=Key.Kind.DEVICE).delete()
        self.token, self.owner, self.is_forgotten = new_token(), None, True


def device_of(request: HttpRequest) -> Device:
    if "device" not in request.__dict__:
        request.__dict__["device"] = Device(request.COOKIES.get(COOKIE, ""))
    device: Device = request.__dict__["device"]
    return device


def personal(view: Callable[..., Response]) -> Callable[..., Response]:
    """Decorate a view that shows or creates a visitor's own data: it gives the device a token, and is never cached."""

    @wraps(view)
    def wrapped(request: HttpRequest, *args: Any, **kwargs: Any) -> Response:
        # Issue the token before the first write, or two writes at once would create two owners and lose one.
        device = device_of(request)
        device.token = device.token or new_token()
        response = view(request, *args, **kwargs)
        add_never_cache_headers(response)
        return response

    return wrapped


def set_lasting_cookie(response: HttpResponse, name: str, value: str) -> None:
    age, secure = settings.LANGUAGE_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, max_age=age, secure=secure, httponly=True, samesite="Lax")


class DeviceCookieMiddleware(MiddlewareMixin):
    """Sets the device's cookie. Browsers cap a cookie at 400 days, so each page load renews it."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.get("Content-Type", "").startswith("text/html") and (token := device_of(request).token):
            is_page_load = request.method == "GET" and "HX-Request" not in request.headers
            if is_page_load or token != request.COOKIES.get(COOKIE):
                set_lasting_cookie(response, COOKIE, token)
        if device_of(request).is_forgotten:
            response["Clear-Site-Data"] = '"storage"'  # unsaved forms, and table games kept for offline play
            for name in request.COOKIES:
                if re.fullmatch(f"{PACK_COOKIE_PREFIX}[a-z]+", name):  # the slug of an unlisted pack is a secret
                    response.delete_cookie(name, samesite="Lax")
        return response
