"""Solvers: questions about every build at once, answered by the same counts as the calculator’s."""
