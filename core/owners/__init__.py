"""Who owns a team or a pack, with no sign-up."""
