"""Duels: who wins a battle between two teams of one, when both play as well as can be."""
