"""What every route of the JSON API shares, and the routes that read packs."""
