"""The closed vocabulary of effects. Each is declared once: a trigger in `hp`, `hero` or `field`, or in `modifiers`."""
