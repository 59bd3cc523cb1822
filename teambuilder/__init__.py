"""Teams: their rules, storage, text form, shares, analysis, pages and API."""
