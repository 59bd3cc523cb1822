"""A full battle, on the same steps as the calculator, and players for it."""
