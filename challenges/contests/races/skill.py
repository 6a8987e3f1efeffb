"""How a race's result moves two players' ratings. It reads and writes nothing."""

from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce(mu=1500, sigma=500, beta=250, tau=5)


class Skill(NamedTuple):
    mean: float = _MODEL.mu
    deviation: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """What players are shown, and are matched and ranked by."""
        return round(self.mean)


def after_race(skills: list[Skill], places: list[int]) -> list[Skill]:
    """A lower place is better, and equal places are a draw."""
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    return [Skill(each.mu, each.sigma) for (each,) in _MODEL.rate(teams, ranks=list(places))]
