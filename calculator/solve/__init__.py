"""The solvers’ requests, answers and routes."""
