"""How hard a deal is for its variant. Apart from the solver, which web processes do not load."""

from typing import Literal

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard")
