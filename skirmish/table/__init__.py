"""The page that tracks a warband’s game."""
