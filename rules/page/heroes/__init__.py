"""What the hero game’s pages share: labels, figures, pickers, and links to the calculator."""
