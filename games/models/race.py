from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.codes import LENGTH, new_code
from accounts.models import Player
from games.models.deal import Deal


class Race(models.Model):
    """Its status follows from these times and its games: see `games.races.state`."""

    code = models.CharField(max_length=LENGTH, primary_key=True, default=new_code)
    deal = models.OneToOneField(Deal, models.PROTECT)
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    removed = models.ManyToManyField(Player, related_name="+")
    allow_undo = models.BooleanField(default=True)
    minutes = models.PositiveSmallIntegerField(default=30)
    public_suits = models.PositiveSmallIntegerField(null=True)
    """Set for a lobby of strangers."""
    pacer = models.PositiveSmallIntegerField(null=True)
    """The bot's moves a minute."""
    pacer_line = models.TextField(blank=True)
    """A copy, because the dealer may shorten the deal's solution in mid-race."""
    series = models.CharField(max_length=LENGTH, default=new_code, db_index=True)
    round = models.PositiveIntegerField(default=1)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="previous")
    created_at = models.DateTimeField(default=timezone.now)
    gathers_until = models.DateTimeField(null=True)
    starts_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    """Set once the places are stored."""
    winner = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    pacer_won = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["created_at"], condition=models.Q(ended_at=None), name="unended")
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["public_suits"], condition=models.Q(starts_at=None), name="one_public_lobby"
            )
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("race", args=[self.code])

    @property
    def deadline(self) -> datetime | None:
        return self.starts_at + timedelta(minutes=self.minutes) if self.starts_at else None
