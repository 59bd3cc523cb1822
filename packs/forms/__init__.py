"""The Django forms that edit a pack's entries, for the pack editor and the admin. Each game subclasses them."""
