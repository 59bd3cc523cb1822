"""Two players and an operator use a new site, and note the visits that must go on working."""

import json
import re

from core.owners.device import COOKIE
from core.pages.links import pack_token
from tests.releases import typed
from tests.releases.browser import Browser
from tests.releases.release import DOWNLOADS, unmet
from tests.roster.edit.author import code_of
from tests.skirmish.warbands import every_event
from tests.teambuilder.player import Screen

OPERATOR = {"username": "operator", "password": "only for this fixture"}
# How to find a page's figures today. Only the figures are kept.
DAMAGE = r": (\d+)(?:–\d+)? \(([\d.,]+ ?%)"
ODDS = r"([\d.]+%) to hit, .*?\(([\d.]+) on average\)"
PERCENTS, GAUGES = r"\b\d+\.\d%", r"(?:Health|Suit) (\d+/\d+)"
WARBANDS_API = "/api/v1/skirmish/warbands"


class Players:
    def __init__(self, site):
        self.browsers = {name: Browser(site) for name in ("first", "second", "stranger", "operator")}
        self.first, self.second, self.stranger, self.operator = self.browsers.values()
        self.visits = []
        self.starter, self.frontier = self._pinned("starter"), self._pinned("frontier")

    def play(self):
        """Gives what opens their belongings."""
        self._teams()
        self._warbands()
        self._hero_pack()
        self._skirmish_pack()
        self._community_pack()
        self._links()
        self._removal()
        for name in DOWNLOADS:
            self._holds(f"/{name}/download", "first")
            self._holds(f"/{name}/download", "second")
        link = re.search(r"/recover#\w+", self.first.submit("/devices", {"do": "link"}).words)[0]
        faults = [(visit["path"], fault) for visit in self.visits for fault in unmet(visit, self.browsers[visit["as"]])]
        assert not faults, faults
        self.operator.post("/admin/logout/", {})
        cookies = {name: {COOKIE: self.browsers[name].cookie(COOKIE)} for name in ("first", "second")}
        return {"cookies": cookies, "recovery_link": link, "operator": OPERATOR}

    def _teams(self):
        pastes = typed.TEAM_PASTES.values()
        evening, summer = (self._import("teams", text) for text in pastes)
        self.first.submit(evening, {"notes": typed.NOTES})
        for aim in ("survive", "ko", "outspeed"):
            self.first.submit(evening, {"goal.aim": aim, "goal.foe": "grondin"})
        assert len(self.first.get("/teams/download").json()["teams"][0]["members"][0]["goals"]) == 3
        self._private(evening, "Evening crew", "Ash", typed.NOTES)
        self._private(f"{summer}.txt", "Équipe d’été", "L’Aîné (le vrai)", "Flammèche")
        binned = self._import("teams", "=== À jeter ===\nRebut (Limaille)")
        self.first.submit(binned, {"do": "delete"})
        self._private(binned, "À jeter", "Rebut")
        self._shows("/teams", "first", "Evening crew", "Équipe d’été", "À jeter")
        self._shows("/teams?q=flammeche", "first", "Équipe d’été")
        self._private(self._import("teams", "=== Ailleurs ===\nLimaille", "second"), "Ailleurs", owner="second")
        self.shares = ours, theirs = [self._share(team, "t") for team in (evening, summer)]
        self._shows(f"/t/{ours}?spread=physical_wall", "stranger", "Evening crew", "Ash", typed.NOTES)
        self._shows(f"/t/{theirs}.txt?lang=en", "stranger", "Équipe d’été", "Flammèche")
        teams = [self._holds(f"/api/v1/shares/{code}")["team"]["members"] for code in self.shares]
        self._figures(f"/versus?ours={ours}&theirs={theirs}&duels=1", r"\d+(?:–\d+)? hits", most=8)
        self._shows(f"/versus?ours={evening.split('/')[2]}&theirs={theirs}", "first", "Ash", "Flammèche")
        self._battle(teams)
        self._battle_with_chance()
        self._shows(f"/battle?b={pack_token([self.starter, *typed.POSITION])}&both=1", "stranger", "120", "Mines")
        ownerless = self.stranger.call("/api/v1/shares", {"notes": typed.NOTES, "members": [{"hero": "limaille"}]})
        self._holds(f"/api/v1/shares/{ownerless.json()['code']}")
        for text in (*pastes, self.first.get(f"{summer}.txt").content.decode()):
            self._paste("/api/v1/teams/import", self.starter, text, "team")

    def _battle(self, teams):
        turns = [[{"skill": "cinder-lance"}, {"skill": "peat-spade"}], [{"switch": 1}, {"skill": "hot-poker"}]]
        battle = {"pack": self.starter, "teams": teams, "seed": 7}
        opening, whole = (
            self.stranger.call("/api/v1/battles/play", battle | {"choices": turns[:n]}).json() for n in (1, 2)
        )
        token = whole["url"].partition("?")[2]
        for path, state in ((f"/battle?{token}&both=1", whole), (f"/replay?{token}&turn=1", opening)):
            self._shows(path, "stranger", *(str(side["heroes"][side["active"]]["hp"]) for side in state["sides"]))
        self._visit(f"/simulate?{token}")  # its figures may change, as the computer improves

    def _battle_with_chance(self):
        """Twins tie on speed, one skill draws its number of strikes, and the other may burn."""
        team = [{"hero": "escarbille", "skills": ["coal-shovel"]}, {"hero": "tisonne", "skills": ["cinder-lance"]}]
        shovels, lances, switches = (
            [choice] * 2 for choice in ({"skill": "coal-shovel"}, {"skill": "cinder-lance"}, {"switch": 1})
        )
        outcomes = set()
        for seed in range(4):
            body = {"pack": self.starter, "teams": [team, team], "seed": seed}
            body["choices"] = [shovels, switches, lances]
            state = self.stranger.call("/api/v1/battles/play", body).json()
            assert "sides" in state, state
            hp = [hero["hp"] for side in state["sides"] for hero in side["heroes"]]
            outcomes.add(tuple(hp))
            sides = [
                {"heroes": [{key: hero[key] for key in ("hp", "status")} for hero in side["heroes"]]}
                for side in state["sides"]
            ]
            self._visit("/api/v1/battles/play", body=body, holds={"sides": sides})
            self._shows(f"/replay?{state['url'].partition('?')[2]}&turn=3", "stranger", *map(str, hp[1::2]))
            self._shows(f"/replay?{state['url'].partition('?')[2]}&turn=1", "stranger", *map(str, hp[::2]))
        assert len(outcomes) > 2, outcomes

    def _warbands(self):
        draft, legal = (self._import("warbands", text) for text in typed.WARBAND_PASTES.values())
        self.first.submit(legal, {"notes": typed.NOTES})
        self._private(f"{draft}?unit=2", "Short of a leader", "Biscuit")
        self._private(f"{legal}/print", "Les Haleurs du môle")
        self._private(legal, typed.NOTES)
        crew = {name: value for name, value in json.loads(every_event.TEXT).items() if name != "format"}
        written = [
            self.stranger.call(f"{WARBANDS_API}/export?lang={lang}", crew).json()["text"] for lang in ("en", "fr")
        ]
        table = f"{self._import('warbands', written[0])}/table"
        for event in every_event.EVENTS:
            self.first.submit(table, {"do": ":".join(map(str, event))})
        assert self.first.get(table).content.count(b'"says": ') == len(every_event.EVENTS)
        self._private(table, "Œil-de-mer", "Round 2", *dict.fromkeys(re.findall(GAUGES, self.first.get(table).words)))
        self._shows("/warbands", "first", "Short of a leader", "Les Haleurs du môle", "Équipage")
        self._private(self._import("warbands", "=== Au large ===\nDowser", "second"), "Au large", owner="second")
        ours, theirs = self._share(legal, "w"), self._share(table.removesuffix("/table"), "w")
        for suffix in ("", ".txt", "/print"):
            self._shows(f"/w/{ours}{suffix}", "stranger", "Les Haleurs du môle", "438")
        self._holds(f"{WARBANDS_API}/shares/{theirs}")
        self._shows(grid := f"/skirmish/versus?a={ours}&b={theirs}", "stranger", "Les Haleurs du môle", "Œil-de-mer")
        self._figures(grid, r"\b\d\.\d\d?\b", most=4)
        for text in (*typed.WARBAND_PASTES.values(), *written):
            self._paste(f"{WARBANDS_API}/import", self.frontier, text, "warband")

    def _hero_pack(self):
        pack = self._upload("/new-pack/upload", {"text": typed.HERO_PACK})
        self.first.post(f"{pack}/share", {"shared": "yes"})
        revisions = [self._pinned(slug := pack.split("/")[2])]
        team = self._import("teams", typed.LEAGUE_TEAM, pack=slug)
        code = self._share(team, "t")
        self.first.submit(f"{pack}/skills/jet/edit", {"power": "95", "do": "save"})
        revisions.append(self._pinned(slug))
        self._upload(f"{pack}/upload", {"text": "slug,skills\nnaiade,jet\n", "table": "heroes"})  # the team uses more
        revisions.append(self._pinned(slug))
        self._private(f"{team}.txt", "Première saison", "Jet d’écume", "Tison")
        self._shows(f"/t/{code}?revision=current", "stranger", "Première saison", "Naïade")
        self._history(pack, revisions, "skills/jet", "80", "95")
        for revision in revisions[:2]:
            self._figures(f"/?pack={revision}&a.hero=naiade&a.skill1=jet&d.hero=forgeron", DAMAGE)
        self._shows("/packs", "first", "Cellar league")
        copy = self.second.post(f"{pack}/copy", {}).path
        self._holds(f"{copy}/download.json", "second")
        self.second.post(f"{copy}/delete", {})
        self._holds(f"{copy}/download.json", "second")

    def _skirmish_pack(self):
        pack = self.first.submit("/skirmish/new-pack", {"name": "Cartes du canal"}).path
        for table, text in typed.CARD_TABLES:
            self._upload(f"{pack}/upload", {"text": text, "table": table})
        self.first.post(f"{pack}/share", {"shared": "yes"})
        revisions = [self._pinned(slug := pack.split("/")[2])]
        warband = self._import("warbands", typed.OWN_WARBAND, pack=slug)
        self.first.submit(f"{pack}/units/eclusier/edit", {"cost": "53", "do": "save"})
        revisions.append(self._pinned(slug))
        self._private(f"{warband}.txt", "Les Écluses", "Gaffe rouillée", str(2 * (53 + 7)))
        self._history(pack, revisions, "units/eclusier", "41", "53")
        self._shows("/skirmish/packs", "first", "Cartes du canal")

    def _community_pack(self):
        """A private pack with sets, buffs and icons, a second maintainer, a version, and a change held back."""
        pack = self._upload("/new-pack/upload", {"text": typed.COMMUNITY_PACK})
        invitation = self.first.submit(f"{pack}/maintainers", {"name": "Ada", "do": "invite"})
        self.second.submit(re.search(r"/invitations/[\w:/-]+", invitation.words)[0], {"name": "Bo"})
        self.first.submit(f"{pack}/version", {"name": "1.0", "notes": "Première ronde"})
        released = self._pinned(pack.split("/")[2])
        self.first.post(f"{pack}/hold", {"hold": "yes"})
        self.second.submit(f"{pack}/skills/jet/edit", {"power": "117", "do": "save"})
        self._shows(f"{pack}/skills/jet", "second", "117")
        self._shows(f"{pack}/history", "first", "1.0", "Première ronde", "Bo")
        self._shows(f"{pack}/maintainers", "first", "Bo")
        self._visit(pack, status=404)
        self._holds(f"/packs/{released}/download.json")
        self._holds(f"{pack}/download.json", "second")
        self._figures(f"/?pack={released}&a.hero=naiade&a.skill1=jet&d.hero=forgeron&d.buff=abri&d.shield=9", DAMAGE)

    def _history(self, pack, revisions, entry, before, after):
        digests = [revision.partition("@")[2] for revision in revisions]
        assert len(set(digests)) == len(digests)
        for revision in revisions:
            self._holds(f"/packs/{revision}/download.json")
        self._shows(f"/packs/{revisions[0]}/{entry}", "stranger", before)
        self._shows(f"/packs/{revisions[0]}/{entry.partition('/')[0]}.csv", "stranger", entry.partition("/")[2])
        self._shows(f"{pack}/{entry}", "stranger", after)
        self._shows(f"{pack}/changes?from={digests[0]}&to={digests[1]}", "stranger", before, after)
        self._visit(f"{pack}/history")
        self._shows(f"{pack}/{entry}/edit", "first", after)
        self._visit(f"{pack}/{entry}/edit", "second", status=403)
        for suffix in ("", "/download.xlsx", "/download.yaml"):
            self._visit(f"/packs/{revisions[0]}{suffix}")

    def _links(self):
        for query in typed.CALCULATIONS:
            self._figures(f"/?pack={self.starter}&{query}{'' if 'lang=' in query else '&lang=en'}", DAMAGE)
        self._figures(f"/?pack={self.starter}&{typed.SEQUENCE}", r"\b\d+/\d{3}\b", most=4)
        self._shows(f"/duel?pack={self.starter}&{typed.SEQUENCE}", "stranger", "Tisonne", "Grondin")
        self._figures(f"/roster?pack={self.starter}&{typed.ROSTER}&lang=en", PERCENTS, most=5)
        self._figures(f"/reveal?pack={self.starter}&{typed.REVEAL}", r"\b\d{2,3}–\d{2,3}\b", most=6)
        for query in typed.ATTACKS:
            self._figures(f"/skirmish?pack={self.frontier}&{query}", ODDS)
        self._shows(f"/packs/{self.starter}/heroes/tisonne", "stranger", "Tisonne", "Cinder Lance")
        self._shows(f"/packs/{self.frontier}/units", "stranger", "Rope Hand", "Watch Buoy")

    def _removal(self):
        code = self._share(self._import("teams", "=== Retirée ===\nFournil", pack="starter"), "t")
        self.operator.sign_in(**OPERATOR)
        page = self.operator.get(path := f"/admin/teambuilder/share/?q={code}")
        row = re.search(r'name="_selected_action" value="(\d+)"', page.content.decode())[1]
        self.operator.post(path, {"action": "remove", "_selected_action": row})
        for address in (f"/t/{code}", f"/api/v1/shares/{code}"):
            self._visit(address, status=410)
        self._shows("/admin/teambuilder/share/", "operator", code, *self.shares)

    def _pinned(self, slug):
        return self.first.get(f"/packs/{slug}/download.json").json()["$source"]

    def _import(self, section, text, owner="first", **more):
        answer = self.browsers[owner].submit(f"/{section}/import", {"text": text, "do": "save", **more})
        assert "import" not in answer.path, answer.words
        return answer.path

    def _upload(self, path, fields):
        preview = self.first.submit(path, fields)
        assert preview.status_code == 200, preview.words
        return "/".join(self.first.submit(path, code_of(Screen(preview))).path.split("/")[:3])

    def _share(self, editor, letter):
        return re.search(
            rf"/{letter}/(\w+)", self.first.submit(editor, {"do": "share", "share_notes": "on"}).content.decode()
        )[1]

    def _visit(self, path, visitor="stranger", status=200, **more):
        self.visits.append({"as": visitor, "path": path, "status": status, **more})

    def _shows(self, path, visitor, *texts):
        self._visit(path, visitor, shows=texts)

    def _private(self, path, *texts, owner="first"):
        self._shows(path, owner, *texts)
        self._visit(path, "second" if owner == "first" else "first", status=404)

    def _figures(self, path, pattern, most=1):
        words = self.stranger.get(path).words
        found = list(re.finditer(pattern, words))[:most]
        assert len(found) == most, (path, words)
        self._shows(path, "stranger", *dict.fromkeys(text for match in found for text in match.groups() or [match[0]]))

    def _holds(self, path, visitor="stranger"):
        self._visit(path, visitor, holds=(document := self.browsers[visitor].get(path).json()))
        return document

    def _paste(self, route, pack, text, field):
        read = self.stranger.call(route, body := {"pack": pack, "text": text}).json()
        # Faults of recruiting aside, every line must have been understood.
        assert all(row["code"] in ("no_leader", "over_budget") for row in read["errors"]), read["errors"]
        read[field].pop("pack")  # it gains a revision once the pack has moved on
        self._visit(route, body=body, holds={field: read[field]})
