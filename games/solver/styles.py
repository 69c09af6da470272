"""The weights, found by an evolution strategy on deals that the benchmark does not use."""

from games.solver.cost import Weights
from games.solver.stages import Style

_W = Weights(4, 260, 110, 70, 5, 0, 90, 80, 0, 50, 40, 0, 0, 0, 0, 0)
WINNING = Style(_W, _W, _W, 15, 45, 30, 20)
_B = Weights(100, 150, 140, 40, 3, 0, 40, 30, 150, 120, 20, 0, 0, 0, 30, 30)
BRISK = dict.fromkeys((1, 2, 4), Style(_B, _B, _B, 4, 20, 30, 20))
HINTS = Weights(4, 60, 110, 20, 0, 0, 30, 80, 0, 200, 40, 0, 0, 0, 0, 0)
