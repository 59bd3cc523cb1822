"""The skirmish game's part in the pages that read and edit a pack."""
