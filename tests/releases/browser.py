"""A browser on a real server, and what a person reads in its pages."""

import json
import re
import urllib.request
from html import unescape
from http.cookiejar import CookieJar
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.teambuilder.player import Screen


class Answer(NamedTuple):
    status_code: int
    path: str  # after any redirect
    content: bytes

    def json(self):
        return json.loads(self.content)

    @property
    def words(self):
        """With what its fields hold and the revisions that it links to. Lists of choices name everything, and go."""
        html = re.sub(r"(?s)<(head|script|select|datalist)\b.*?</\1>", " ", self.content.decode())
        html = re.sub(r'<input(?![^>]*type="hidden")[^>]* value="([^"]*)"[^>]*>', r" \1 ", html)
        html = re.sub(r'<a href="/packs/[^"/@]+@([0-9a-f]{12})">', r" \1 ", html)
        return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


class Browser:
    """`cookies` are those that it was given on an earlier day."""

    def __init__(self, site, cookies=None):
        self.url, self._jar = site.url, CookieJar()
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self._jar)
        self._opener = urllib.request.build_opener(*handlers)
        if cookies:
            self._opener.addheaders = [("Cookie", "; ".join(map("=".join, cookies.items())))]

    def cookie(self, name):
        return next(cookie.value for cookie in self._jar if cookie.name == name)

    def get(self, path):
        return self._ask(path)

    def see(self, path, query=None):
        return Screen(self.get(f"{path}?{urlencode(query)}" if query else path))

    def submit(self, path, changes):
        """The form of that page, with these fields changed."""
        return self.post(path, self.see(path).fields | changes)

    def post(self, path, fields):
        """Once some form has given it a CSRF cookie."""
        fields = {"csrfmiddlewaretoken": self.cookie("csrftoken")} | fields
        return self._ask(path, encode_multipart(BOUNDARY, fields), MULTIPART_CONTENT)

    def call(self, path, body):
        return self._ask(path, json.dumps(body).encode(), "application/json")

    def sign_in(self, username, password):
        self.get(path := "/admin/login/?next=/admin/")
        return self.post(path, {"username": username, "password": password})

    def _ask(self, path, body=None, content_type=None):
        request = urllib.request.Request(self.url + path, body, {"Content-Type": content_type} if body else {})
        try:
            response = self._opener.open(request, timeout=60)
        except HTTPError as error:
            response = error
        with response:
            return Answer(response.status, response.url.removeprefix(self.url), response.read())
