from django.urls import path
from django.views.generic import TemplateView

from games.pages import (
    boards,
    calendar,
    challenges,
    games,
    groups,
    history,
    home,
    inbox,
    players,
    races,
    statistics,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("play/<id>", games.table, name="play"),
    path("replay/<id>", games.replay, name="replay"),
    path("challenge/<id>", challenges.challenge, name="challenge"),
    path("players/<code>/challenge", challenges.new, name="challenge_player"),
    path("inbox", inbox.inbox, name="inbox"),
    path("race/<code>", races.room, name="race"),
    path("race/<code>/qr.svg", races.qr_code, name="race_qr"),
    path("leaderboard", boards.leaderboard, name="leaderboard"),
    path("racing", home.racing, name="racing"),
    path("statistics", statistics.own, name="statistics"),
    path("players/<code>/statistics", statistics.of_player, name="player_statistics"),
    path("calendar", calendar.month, name="calendar"),
    path("groups", groups.mine, name="groups"),
    path("groups/<code>", groups.group, name="group"),
    path("groups/<code>/league", groups.league, name="league"),
    path("groups/<code>/settings", groups.manage, name="group_settings"),
    path("groups/<code>/night.ics", groups.calendar_file, name="race_night"),
    path("players/<code>", players.profile, name="profile"),
    path("players/<code>/games", history.games, name="history"),
    path("me", players.settings, name="settings"),
    path("me/data", players.download, name="download"),
    path("me/delete", players.delete, name="delete"),
    *(
        path(name, TemplateView.as_view(template_name=f"games/{name}.html"), name=name)
        for name in ("rules", "tutorial", "deal")
    ),
]
