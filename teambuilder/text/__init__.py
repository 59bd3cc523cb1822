"""The text form of a team, which follows Pokémon Showdown’s."""
