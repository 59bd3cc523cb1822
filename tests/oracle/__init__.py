"""A slow, plain reading of the rules, and random games, to hold the engine to."""
