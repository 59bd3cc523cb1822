"""The pages where a player makes and changes a pack of their own."""
