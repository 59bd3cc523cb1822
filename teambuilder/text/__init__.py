"""The text form of a team, which follows Pokémon Showdown’s. docs/teams.md describes it."""
