"""Whether one way of predicting matches has done better than another."""

import math
from statistics import NormalDist

FALSE_ALARMS = 0.05  # Chance alone may pass the test this often, over all the tries.
_ROUNDING = 1e-9


class Lead:
    """What one predictor has gained on another in log loss, match by match."""

    def __init__(self) -> None:
        self._total = self._squares = 0.0

    def add(self, gain: float) -> None:
        self._total += gain
        self._squares += gain * gain

    def is_ahead(self) -> bool:
        return self._total > _ROUNDING

    def is_beyond_chance(self, tries: int = 1) -> bool:
        """Return whether the lead passes a one-sided paired test.

        The test makes Bonferroni's allowance for the number of tries. The spread is taken about
        zero, not about the mean gain, so a few like results can't pass.
        """
        allowance = NormalDist().inv_cdf(1 - FALSE_ALARMS / tries) * math.sqrt(self._squares)
        return self._total > allowance + _ROUNDING
