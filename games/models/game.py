from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.codes import LENGTH, new_code
from accounts.models import Player
from games.models.daily import Daily
from games.models.deal import Deal
from games.models.race import Race


class Game(models.Model):
    """One player and one deal. All else about the play follows from its actions."""

    class Outcome(models.TextChoices):
        OPEN = "open"
        WON = "won"
        LOST = "lost"

    class Verdict(models.TextChoices):
        """Why a ranked win is off the boards."""

        NONE = "", "counts"
        HELD = "held"
        VOID = "void"
        LATE = "late"

    id = models.CharField(max_length=LENGTH, primary_key=True, default=new_code)
    player = models.ForeignKey(Player, models.CASCADE, related_name="games")
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games")
    daily = models.ForeignKey(Daily, models.PROTECT, null=True, related_name="games")
    race = models.ForeignKey(Race, models.CASCADE, null=True, related_name="games")
    ghost = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    ranked = models.BooleanField(default=False)
    """The player's one attempt at its daily."""
    allow_undo = models.BooleanField(default=True)
    assisted = models.BooleanField(default=False)

    created_at = models.DateTimeField(default=timezone.now)
    opened_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    paused_at = models.DateTimeField(null=True)
    paused_ms = models.BigIntegerField(default=0)

    ready = models.BooleanField(default=False)
    online_until = models.DateTimeField(null=True)
    """In a race: kept in the future while a socket is open. Null until one has been."""

    outcome = models.CharField(max_length=4, choices=Outcome, default=Outcome.OPEN)
    finished_at = models.DateTimeField(null=True)
    elapsed_ms = models.BigIntegerField(default=0)
    moves = models.PositiveIntegerField(default=0)
    undos = models.PositiveIntegerField(default=0)
    restarts = models.PositiveIntegerField(default=0)
    verdict = models.CharField(max_length=4, choices=Verdict, blank=True)
    place = models.PositiveSmallIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["opened_at"], condition=Q(outcome="open"), name="unfinished"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "daily"], condition=Q(ranked=True), name="one_attempt"
            ),
            models.CheckConstraint(
                condition=Q(ranked=False) | Q(daily__isnull=False), name="ranked_is_daily"
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("play", args=[self.id])

    @property
    def finished(self) -> bool:
        return self.outcome != self.Outcome.OPEN

    @property
    def won(self) -> bool:
        return self.outcome == self.Outcome.WON
