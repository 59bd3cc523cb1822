"""How the hero game's entries, builds and results are shown, on the pages of any app."""
