"""The hero game’s calculator, solvers and battles: their routes and their pages."""
