from skirmish.models import cards, warbands

__all__ = ["cards", "warbands"]
