"""The solver. Its modules import numba, which is slow to load; this one does not."""

# Raise it whenever a position could get another answer: stored analyses are keyed by it.
SOLVER_VERSION: int = 4
