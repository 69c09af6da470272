from django.db import models

from games.models.game import Game


class ActionRow(models.Model):
    """One stored action, with the totals after it. Only `games.play.journal` writes these."""

    pk = models.CompositePrimaryKey("game", "seq")
    game = models.ForeignKey(Game, models.CASCADE, related_name="actions", db_index=False)
    seq = models.PositiveIntegerField()
    text = models.CharField(max_length=10)
    at_ms = models.BigIntegerField()
    moves = models.PositiveIntegerField()
    runs = models.PositiveSmallIntegerField()
    down = models.PositiveSmallIntegerField()
    stock = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=7)

    class Meta:
        db_table = "games_action"

    def __str__(self) -> str:
        return f"{self.seq}. {self.text}"
