"""The preview of an upload: what the file would change, the questions that it raises, and the document to publish."""

from typing import Any

from django.http import QueryDict

from core.faults import Fault, InvalidInput
from core.schemas import JsonDict
from core.wording.names import localized, name_of
from packs.canonical import pack_as_dict
from packs.catalogue import AnyCatalogue
from packs.changes import merge
from packs.descriptions import Description, record_answers, unanswered_descriptions
from packs.edits import empty_pack
from packs.publish import Candidate, candidate_of
from packs.repository import PackRepository
from packs.revise import edits_do_not_fit
from roster.browse.difference import difference
from roster.edit.kept_values import KeptValue, kept_values, take_from_file
from rules.set_repair import repaired, repairs, undo_repairs

_QUESTIONS_SHOWN = 500  # each is a field of the form; the others get the answer that is given for all


class Preview:
    """`base` is the pack as it was when the file was read, or `None` for a new pack.

    `source` is the revision that the file was downloaded from. The pack's edits since then are kept, unless the file
    changes the same field. Raises `InvalidInput` if the two do not fit together.
    """

    def __init__(self, file: Candidate[Any], base: AnyCatalogue | None, source: str) -> None:
        self._file: AnyCatalogue = file.catalogue
        self._base = base
        older = older_revision(source, base) if base else None
        self._merged: AnyCatalogue = _rebased(older, self._file, base) if older and base else self._file
        self._descriptions = list(unanswered_descriptions(base, self._merged))

    def context(self, answers: QueryDict) -> dict[str, Any]:
        base, merged, taken = self._base, self._merged, set(answers.getlist("take"))
        questions = [
            {
                "key": each.key,
                "name": name_of(each.entry),
                "text": localized(each.part.description),
                "has_figures": each.part.has_figures,
                "is_rule": _is_rule(each, answers),
            }
            for each in self._descriptions[:_QUESTIONS_SHOWN]
        ]
        return {
            "difference": difference(base or _emptied(merged), merged, is_whole=base is not None),
            "repairs": repairs(base, merged) if base else [],
            "is_same": base and base.revision == merged.revision,
            "kept": [(value, value.key in taken) for value in kept_values(merged, self._file)],
            "questions": questions,
            "more_questions": len(self._descriptions) - len(questions),
        }

    def document(self, answers: QueryDict) -> JsonDict:
        start = self._file if "takes_all" in answers else self._merged
        document = pack_as_dict(start.pack)
        if taken := set(answers.getlist("take")):
            values = [value for value in kept_values(start, self._file) if value.key in taken]
            take_from_file(document, pack_as_dict(self._file.pack), values)
            repaired(document, start, self._file)
        are_rules = {
            (each.kind, each.entry.slug): is_rule
            for each in self._descriptions
            # An item's description counts as a rule already, and saying so again would only rename the revision.
            if not (is_rule := _is_rule(each, answers)) or not each.part.is_unmodelled
        }
        record_answers(document, are_rules)
        return document

    def not_taken(self, saved: AnyCatalogue) -> list[KeptValue]:
        """List where the saved pack still differs from the file, apart from the answers about descriptions."""
        asked = {(each.kind, each.entry.slug) for each in self._descriptions}
        return [
            value
            for value in kept_values(saved, self._file)
            if not (value.field.endswith("unmodelled") and (value.change.kind, value.change.slug) in asked)
        ]


def _rebased(older: AnyCatalogue, file: AnyCatalogue, current: AnyCatalogue) -> AnyCatalogue:
    """Replay the file's edit of `older` on `current`. Where both changed a field, the file wins."""
    mine = pack_as_dict(file.pack)
    undo_repairs(mine, current, file)  # a set may only seem broken, by an item that is newer than the file
    document, _conflicts = merge(pack_as_dict(older.pack), mine, pack_as_dict(current.pack))
    try:
        merged: AnyCatalogue = repaired(document, current).catalogue
    except InvalidInput as error:
        raise edits_do_not_fit(error) from None
    return merged


def _is_rule(description: Description, answers: QueryDict) -> bool:
    """A description with no answer counts as a rule: a needless warning is better than a wrong figure."""
    if "no_rules" in answers:
        return False
    answer = answers.get(f"rule.{description.key}")
    return answer == "1" if answer in ("0", "1") else description.part.unmodelled is not False


def older_revision(source: str, current: AnyCatalogue) -> AnyCatalogue | None:
    """The earlier revision of this pack that a file was downloaded from."""
    found = PackRepository().find_any(source) if source.startswith(f"{current.slug}@") else None
    return None if found is None or isinstance(found, Fault) or found.revision == current.revision else found


def _emptied(new: AnyCatalogue) -> AnyCatalogue:
    """An empty pack of the same name and game, to compare a new pack with."""
    document = pack_as_dict(new.pack)
    no_traits: JsonDict = {"traits": []} if "traits" in document else {}
    empty: AnyCatalogue = candidate_of(empty_pack(document["name"], new.game) | no_traits).catalogue
    return empty
