"""Full battles: their links, their log, the route and the pages."""
