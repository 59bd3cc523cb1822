"""The skirmish rules, with no Django: pack entries, profiles, the odds of an attack, recruiting and the table."""
