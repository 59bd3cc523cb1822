"""A search spread over short requests. The page carries its progress, so any worker can go on from it."""

import time
from contextlib import suppress
from typing import Protocol

from django.core.signing import BadSignature, Signer
from django.http import HttpRequest

from core.pages.links import Pair, encode
from core.pages.responses import is_update, seconds_to_work, submitted_fields
from teambuilder.advice.foes import Progress
from teambuilder.advice.question import Question, read_builds, write_builds


class Search(Protocol):
    rounds: int

    def advance(self, progress: Progress) -> Progress: ...


class Resumed:
    """A search after this request's share of the work.

    Progress is signed for one question. So the search starts again if it was altered, or if a lock or a foe changed.
    """

    def __init__(self, request: HttpRequest, question: Question, search: Search, *options: Pair) -> None:
        given, foes = submitted_fields(request.GET), write_builds(foe.build for foe in question.against.foes)
        self._signer = Signer(salt=f"{type(search).__name__} {encode([*question.pairs, *options])} {foes}")
        self.rounds, self.progress, is_stopped = search.rounds, Progress(), False
        with suppress(BadSignature):
            rounds, keys = self._signer.unsign_object(given.get("progress", ""))
            self.progress = Progress(rounds, [read_builds(key, question.catalogue)[0] for key in keys])
            is_stopped = bool(given.get("stop"))
        # A page that has just been opened is shown at once, and its script asks for the work.
        if not is_stopped and (is_update(request) or "progress" in given):
            deadline = time.monotonic() + seconds_to_work(request)
            while not self.is_finished:
                self.progress = search.advance(self.progress)
                if time.monotonic() >= deadline:
                    break
        self.is_stopped = is_stopped and not self.is_finished

    @property
    def is_finished(self) -> bool:
        return self.progress.rounds >= self.rounds

    @property
    def is_running(self) -> bool:
        return not (self.is_finished or self.is_stopped)

    @property
    def pairs(self) -> list[Pair]:
        rounds, builds = self.progress
        token = self._signer.sign_object([rounds, [build.key for build in builds]], compress=True)
        return [("progress", token), *[("stop", "1")] * self.is_stopped]
