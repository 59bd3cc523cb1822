"""An effect is one declaration, and an incomplete one fails as it is imported."""

from typing import Annotated, ClassVar, Literal

import pytest

from rules.engine.effects import base
from rules.engine.effects.base import Change, Modifier, Trigger
from rules.engine.effects.inputs import Input


@pytest.fixture(autouse=True)
def registry(monkeypatch):
    monkeypatch.setattr(base, "EFFECTS", dict(base.EFFECTS))


def test_a_declaration_names_all_that_it_lacks():
    lacks = "an Input for size, an initial value for size, an initial value for when, apply, change, describe, initial"
    with pytest.raises(TypeError, match=f"^The declaration of Grow lacks: {lacks}, label, reads.$"):

        class Grow(Trigger):
            do: Literal["grow"]
            size: int

    assert "grow" not in base.EFFECTS


def test_a_whole_declaration_is_registered():
    class Grow(Trigger):
        do: Literal["grow"]
        size: Annotated[int, Input("Size")]

        label = "Grow"
        initial: ClassVar = {"when": "enter", "size": "1"}
        reads = ()

        @property
        def change(self):
            return Change("hp_gain")

        def apply(self, firing):
            firing.heal(self.size)

        def describe(self, words):
            return "grows"

    assert base.EFFECTS["grow"] is Grow


def test_two_effects_cannot_share_a_name():
    with pytest.raises(TypeError, match="Two effects are declared as endure"):

        class Again(Modifier):
            do: Literal["endure"]

            label, initial = "Again", {}

            def describe(self, words):
                return "endures again"
