from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.models.game import Game
from games.models.race import Race


class Rating(models.Model):
    """A player's skill at one number of suits. Only `leaderboards.ratings` writes it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    suits = models.PositiveSmallIntegerField()
    rating = models.FloatField()
    doubt = models.FloatField()
    races = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "suits"], name="one_rating")]
        indexes = [models.Index(fields=["suits", "-rating"], name="rating_order")]

    def __str__(self) -> str:
        return f"{self.rating:.0f}"


class Entrant(models.Model):
    """A runner in a rated race, live or recorded, with the skill that they brought to it."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="entrants")
    key = models.CharField(max_length=24)
    """Its id in the race's entries."""
    player = models.ForeignKey(Player, models.SET_NULL, null=True, db_index=False, related_name="+")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="entries")
    recording = models.JSONField(null=True)
    """A ghost's `status`, `ending` and `points`. A copy, since its owner may leave in mid-race."""
    rating = models.FloatField()
    doubt = models.FloatField()
    place = models.PositiveSmallIntegerField(null=True)
    started_at = models.DateTimeField(default=timezone.now)

    change = models.FloatField(null=True)
    """What the race has added to the player's rating. Null while it has not counted."""
    doubt_change = models.FloatField(default=0)
    account = models.ForeignKey(Rating, models.SET_NULL, null=True, related_name="entrants")
    """The rating that the race moves. A ghost has none."""

    class Meta:
        indexes = [models.Index(fields=["player", "id"], name="entered")]

    def __str__(self) -> str:
        return f"{self.race_id}: {self.key}"

    @property
    def ghost(self) -> bool:
        return self.recording is not None
