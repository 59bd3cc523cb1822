"""The calculator page's address for a request."""

from skirmish.calculator.resolve import Question
from skirmish.links import attack_query


def question_query(question: Question) -> str:
    given = question.request.model_dump(mode="json", exclude_defaults=True, exclude={"pack", "explain"})
    return attack_query(question.catalogue, given)
