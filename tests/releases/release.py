"""A release's folder, and the ways in which a site fails what that release promised.

A visit is a `path`, opened `as` one of the owners or else as a stranger, with a `body` if it is a call to the API.
Its answer has a `status`, and `shows` some words or `holds` some JSON. It may always show and hold more.
"""

import gzip
import json
import re
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.releases.browser import Browser

FOLDER = Path(__file__).parent
DATABASE, BACKUP, OPENAPI = "escouade.sqlite3.gz", "site.backup", "openapi.json.gz"
SURFACE, VISITS, ACCESS = "surface.json", "visits.json", "access.json"
DOWNLOADS = ("teams", "warbands")  # the first owner's, each as NAME.json
# By page: the figures that a corrected rule has changed since a release showed them.
CORRECTED = {
    # The first cell's removal, 0.5%, and damage for 100 caps: its target's mod no longer adds to a suit's strong armor.
    "/skirmish/versus": {"0.5": "3%", "0.3": "0.7"},
}


def releases():
    return sorted(path.parent for path in FOLDER.glob(f"*/{VISITS}"))


def content(path):
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def read(path):
    return json.loads(content(path))


def failures(release, site):
    """It writes to the site, after all its reading."""
    access = read(release / ACCESS)
    browsers = {name: Browser(site, cookies) for name, cookies in access["cookies"].items()}
    browsers |= {"stranger": Browser(site), "operator": Browser(site)}
    browsers["operator"].sign_in(**access["operator"])
    found = [f"{v['path']}: {fault}" for v in read(release / VISITS) for fault in unmet(v, browsers[v["as"]])]
    recovered, newcomer = Browser(site), Browser(site)
    recovered.submit("/recover", {"link": access["recovery_link"]})
    for name in DOWNLOADS:
        file, address = release / f"{name}.json", f"/{name}/download"
        found += lacking(read(file), recovered.get(address).json(), f"recovered {name}")
        newcomer.submit(f"/{name}/load", {"file": SimpleUploadedFile(file.name, file.read_bytes())})
        found += lacking(_unpinned(read(file)), _unpinned(newcomer.get(address).json()), f"loaded {name}")
    return found


def unmet(visit, browser):
    answer = browser.call(visit["path"], visit["body"]) if "body" in visit else browser.get(visit["path"])
    if answer.status_code != visit["status"]:
        return [f"status {answer.status_code} for {visit['as']}, not {visit['status']}"]
    if "holds" in visit:
        return lacking(visit["holds"], answer.json(), "answer")
    words = answer.words if "shows" in visit else ""
    corrected = CORRECTED.get(visit["path"].partition("?")[0], {})
    expected = (corrected.get(text, text) for text in visit.get("shows", ()))
    return [f"does not show {text!r}" for text in expected if not shows(words, text)]


def shows(words, text):
    """Whole: 36.5% shows neither 36 nor 5%."""
    return bool(re.search(rf"(?<!\w)(?<!\d[.,]){re.escape(' '.join(text.split()))}(?!\w|[.,]\d)", words))


def lacking(kept, given, place):
    if isinstance(kept, dict) and isinstance(given, dict):
        return [fault for key in kept for fault in lacking(kept[key], given.get(key, "absent"), f"{place}.{key}")]
    if isinstance(kept, list) and isinstance(given, list) and len(kept) == len(given):
        return [fault for at, each in enumerate(kept) for fault in lacking(each, given[at], f"{place}.{at}")]
    return [] if kept == given else [f"{place} is {given!r}, not {kept!r}"]


def _unpinned(download):
    """A loaded team moves to its pack's current revision if it can."""
    return [team | {"pack": team["pack"].partition("@")[0]} for team in download["teams"]]
