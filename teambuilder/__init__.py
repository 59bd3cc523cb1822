"""Teams: their rules, their text form and their API."""
