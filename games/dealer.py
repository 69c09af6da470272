"""Keeps dailies and the pool stocked with deals that are proven winnable."""

from collections import Counter
from datetime import date, timedelta
from itertools import product

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games import rules, solver
from games.models import Daily, Deal, Game

KINDS = tuple(product(rules.SUIT_COUNTS, rules.LAYOUTS))
DAYS_AHEAD = 7
GRADES = (1, 2, 3, 4, 5)
BUDGET = 200_000
"""A shuffle that takes more scored positions than this is dropped for another."""
SHORTEN_BUDGET = 600_000
"""In positions, not seconds, so that par does not depend on how busy the machine is."""


def work() -> bool:
    """Does the most urgent job, which takes a few seconds at most. False if there is none."""
    today = timezone.localdate()
    missing = _missing_dailies(today)
    if missing and missing[0][0] == today:
        _add_daily(*missing[0], graded=False)  # Somebody may be waiting for it.
        return True
    grades = _stock()
    counts = {kind: grades[kind].total() for kind in KINDS}
    lowest = min(KINDS, key=lambda kind: counts[kind])
    if counts[lowest] < settings.POOL_SIZE:
        _add_to_pool(*lowest)
    elif deal := _ungraded().filter(pooled=False).filter(_still_played()).last():
        _improve(deal)
    elif missing:
        _add_daily(*missing[0], graded=True)
    elif deal := _least_graded(grades):
        _improve(deal)
    elif lacking := [k for k in KINDS if _lacks_a_grade(grades[k])]:
        _add_to_pool(*lacking[0])
    elif deal := _ungraded().last():
        _improve(deal)
    else:
        return False
    return True


def proven(suits: int, layout: str) -> Deal:
    """A new, unsaved deal with its solution."""
    while True:
        cards = rules.shuffle(suits, rules.new_seed())
        opening = rules.opening(cards, layout)
        line = solver.solve(opening, budget=BUDGET).line
        if line and rules.wins(opening, line):
            text = rules.line_to_text(line)
            return Deal(cards=" ".join(cards), suits=suits, layout=layout, solution=text)


def _missing_dailies(today: date) -> list[tuple[date, int]]:
    stocked = set(Daily.objects.filter(day__gte=today).values_list("day", "suits"))
    days = (today + timedelta(days=ahead) for ahead in range(DAYS_AHEAD + 1))
    return [daily for daily in product(days, rules.SUIT_COUNTS) if daily not in stocked]


def _stock() -> dict[tuple[int, str], Counter[int | None]]:
    """For each kind of deal, how many of each difficulty are pooled."""
    grades: dict[tuple[int, str], Counter[int | None]] = {kind: Counter() for kind in KINDS}
    pooled = Deal.objects.filter(pooled=True).values_list("suits", "layout", "difficulty")
    for suits, layout, difficulty, count in pooled.annotate(Count("id")):
        grades[suits, layout][difficulty] = count
    return grades


def _lacks_a_grade(held: Counter[int | None]) -> bool:
    """Within a bound: players who all ask for one difficulty leave the others behind."""
    return held.total() < 10 * settings.POOL_SIZE and not all(held[grade] for grade in GRADES)


def _ungraded() -> QuerySet[Deal]:
    return Deal.objects.filter(difficulty=None, typed=False).exclude(solution="").order_by("id")


def _still_played() -> Q:
    playing = Game.objects.filter(deal=OuterRef("pk"), outcome=Game.Outcome.OPEN)
    return Q(Exists(playing)) | Q(daily__isnull=False)


def _least_graded(grades: dict[tuple[int, str], Counter[int | None]]) -> Deal | None:
    waiting = [kind for kind in KINDS if grades[kind][None]]
    if not waiting:
        return None
    suits, layout = min(waiting, key=lambda kind: grades[kind].total() - grades[kind][None])
    # At random, so that two dealers seldom grade the same deal.
    return _ungraded().filter(pooled=True, suits=suits, layout=layout).order_by("?").first()


def _add_to_pool(suits: int, layout: str) -> None:
    deal = proven(suits, layout)
    deal.pooled = True
    deal.save()


def _add_daily(day: date, suits: int, *, graded: bool) -> None:
    deal = proven(suits, "bicycle")
    if graded:
        _grade(deal)
    try:
        with transaction.atomic():
            deal.pooled = deal.difficulty == GRADES[-1]  # Too hard for a daily; the next may do.
            deal.save()
            if not deal.pooled:
                Daily.objects.create(day=day, suits=suits, deal=deal)
    except IntegrityError:
        pass  # Another dealer was first, and its deal stands.


def _grade(deal: Deal) -> None:
    opening = deal.opening()
    deal.difficulty = solver.difficulty(opening, deal.suits, deal.layout)
    line = solver.shorten(opening, deal.line(), budget=SHORTEN_BUDGET)
    if rules.wins(opening, line):
        deal.solution = rules.line_to_text(line)


def _improve(deal: Deal) -> None:
    _grade(deal)
    _ungraded().filter(pk=deal.pk).update(difficulty=deal.difficulty, solution=deal.solution)
