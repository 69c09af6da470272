from datetime import UTC, date, datetime, time, timedelta

from django.db import models

from games.models.deal import Deal

OPEN_FOR = timedelta(hours=25)
"""The UTC day, and an hour more to finish an attempt."""


class Daily(models.Model):
    day = models.DateField()
    suits = models.PositiveSmallIntegerField()
    deal = models.OneToOneField(Deal, models.PROTECT)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "suits"], name="one_daily")]

    def __str__(self) -> str:
        return f"{self.day}, {self.suits} suits"

    @property
    def closes_at(self) -> datetime:
        return datetime.combine(self.day, time(), UTC) + OPEN_FOR

    @staticmethod
    def last_closed(now: datetime) -> date:
        return (now - OPEN_FOR).date()
