"""The names under which news is published."""


def game(game_id: str) -> str:
    """Another tab has played (its number) or changed the clock (None)."""
    return f"game:{game_id}"


def race(code: str) -> str:
    """The race is to be read again."""
    return f"race:{code}"


def progress(code: str) -> str:
    """The racers' latest rows."""
    return f"progress:{code}"


def player(player_id: int) -> str:
    """The player's sockets are to close."""
    return f"player:{player_id}"


def board(suits: int | str) -> str:
    """A row of a daily's boards has come, gone or changed."""
    return f"board:{suits}"


def group(code: str) -> str:
    """The group's name, its members or one of their names has changed."""
    return f"group:{code}"


def record(player_id: int) -> str:
    """One of the player's settled results has changed."""
    return f"record:{player_id}"
