"""Winning lines, hints and difficulty, as a pure library on top of the rules."""

from games.solver.grading import difficulty
from games.solver.hints import Advice, advise
from games.solver.search import Finding, solve
from games.solver.shortening import shorten

__all__ = ["Advice", "Finding", "advise", "difficulty", "shorten", "solve"]
