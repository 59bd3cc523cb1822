"""What the skirmish game’s pages share: pickers, and links to the calculator."""
