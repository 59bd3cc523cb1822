"""The faults of a team given as text, for the page and the command."""

from rules.faults import Fault
from rules.packs.catalogue import Catalogue
from rules.wording.faults import fault_message, with_suggestions
from rules.wording.terms import name_of


def line_message(fault: Fault, catalogue: Catalogue) -> str:
    """It suggests names, as the text holds names."""
    names = [name_of(catalogue.entries(fault.details["kind"])[slug]) for slug in fault.suggestions]
    return with_suggestions(fault_message(fault), names)
