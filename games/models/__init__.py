from games.models.action import ActionRow
from games.models.daily import Daily
from games.models.deal import Deal
from games.models.game import Game
from games.models.race import Race
from games.models.standing import Standing, Tally

__all__ = ["ActionRow", "Daily", "Deal", "Game", "Race", "Standing", "Tally"]
