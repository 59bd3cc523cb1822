"""Install Escouade as a user would, far from the checkout, and check that it serves a whole site.

python scripts/check_install.py dist/escouade-0.1.0-py3-none-any.whl
python scripts/check_install.py "git+file://$PWD"
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

NO_PROXY = build_opener(ProxyHandler({}))
CALCULATION = {"attacker": {"hero": "tisonne"}, "defender": {"hero": "grondin"}, "skill": "cinder-lance"}
LIST_FILES = "from importlib.metadata import files; print(*files('escouade'), sep='\\n')"
IS_COMPILED = "import escouade; from core import compiled; print(compiled.is_in_use())"
# These would let the checkout, or a site that runs on this machine, stand in for what was installed.
NOT_INHERITED = ("ESCOUADE_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PYTHONPATH")


class Failure(Exception):
    pass


class Assets(HTMLParser):
    """Collects the scripts, stylesheets and icons that a page links, each with the content type that it must have."""

    def __init__(self, page: str) -> None:
        super().__init__()
        self.types: dict[str, str] = {}
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = dict(attrs)
        if tag == "script" and (source := values.get("src")):
            self.types[source] = "text/javascript"
        elif tag == "link" and (target := values.get("href")):
            if values.get("rel") == "stylesheet":
                self.types[target] = "text/css"
            elif "icon" in (values.get("rel") or ""):
                self.types[target] = "image/"


def expect(condition: object, fault: str) -> None:
    if not condition:
        raise Failure(fault)


def fetch(url: str, kind: str, body: object = None) -> bytes:
    data = None if body is None else json.dumps(body).encode()
    try:
        with NO_PROXY.open(Request(url, data, {"Content-Type": "application/json"}), timeout=30) as response:
            found = response.headers.get_content_type()
            expect(
                response.status in (200, 201) and found.startswith(kind),
                f"{url} answers {response.status} {found}, not {kind}",
            )
            return bytes(response.read())
    except OSError as error:
        raise Failure(f"{url}: {error}") from None


def check_page(site: str, path: str) -> None:
    assets = Assets(fetch(site + path, "text/html").decode()).types
    expect({"text/css", "text/javascript"} <= set(assets.values()), f"{path} lacks a stylesheet or a script")
    for address, kind in assets.items():
        url = urljoin(site + path, address)
        expect(url.startswith(f"{site}/"), f"{path} needs another host: {url}")
        fetch(url, kind)
    print(f"ok  {path} and the {len(assets)} files that it links")


def check_site(site: str) -> None:
    check_page(site, "/")
    check_page(site, "/api/v1/docs")
    expect("/api/v1/calc" in json.loads(fetch(f"{site}/api/v1/openapi.json", "application/json"))["paths"], "no /calc")
    expect("Compétence" in fetch(f"{site}/?lang=fr", "text/html").decode(), "/?lang=fr is not in French")
    print("ok  /?lang=fr")
    answer = json.loads(fetch(f"{site}/api/v1/calc", "application/json", CALCULATION))
    expect(answer.get("damage") and answer.get("ko"), f"/calc gives no figures: {answer}")
    print(f"ok  /api/v1/calc: {answer['text']}")
    share = json.loads(fetch(f"{site}/api/v1/shares", "application/json", {"members": [{"hero": "tisonne"}]}))
    fetch(f"{site}/t/{share['code']}.en.png", "image/png")
    print("ok  a share's picture, with the fonts that it needs")


def check_files(listing: str) -> None:
    roots = {line.split("/")[0] for line in listing.splitlines()}
    packages = {root for root in roots if root != ".." and not root.endswith(".dist-info")}  # ".." holds the command
    expect(packages == {"escouade"}, f"the install adds {sorted(packages)}, not escouade alone")
    print("ok  one top-level package")


@contextmanager
def serving(command: Path, folder: Path, environment: dict[str, str]) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    site = f"http://127.0.0.1:{port}"
    with subprocess.Popen([command, "serve", "--port", str(port)], cwd=folder, env=environment) as server:
        try:
            wait_until_ready(site, server)
            yield site
        finally:
            server.terminate()


def wait_until_ready(site: str, server: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(Failure):
            fetch(f"{site}/healthz", "text/plain")
            print("ok  /healthz")
            return
        time.sleep(0.2)
    raise Failure("/healthz never answered 200")


def check(requirement: str, folder: Path) -> None:
    environment = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
    environment["ESCOUADE_HOME"] = str(folder / "home")
    venv.create(folder / "venv", with_pip=True, symlinks=os.name != "nt")
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")

    def python(*arguments: str) -> str:
        return subprocess.check_output([programs / "python", *arguments], cwd=folder, env=environment, text=True)

    python("-m", "pip", "install", "--quiet", "--disable-pip-version-check", requirement)
    check_files(python("-c", LIST_FILES))
    if "-none-any" not in requirement and requirement.endswith(".whl"):
        expect(python("-c", IS_COMPILED) == "True\n", "the wheel is for one platform, yet its engine runs from source")
        print("ok  the engine is compiled")
    with serving(programs / "escouade", folder, environment) as site:
        check_site(site)


def main() -> None:
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit("usage: check_install.py WHEEL_OR_PIP_REQUIREMENT")
    given = sys.argv[1]
    requirement = os.path.abspath(given) if os.path.exists(given) else given  # pip runs from another folder
    with tempfile.TemporaryDirectory(prefix="escouade-install-") as folder:
        try:
            check(requirement, Path(folder))
        except (Failure, subprocess.CalledProcessError) as failure:
            sys.exit(f"FAILED  {failure}")


if __name__ == "__main__":
    main()
