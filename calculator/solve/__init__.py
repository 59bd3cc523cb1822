"""The spread and reveal solvers, between their requests and `rules.engine.solve`."""
