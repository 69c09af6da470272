"""Figures as players read them."""

from django.utils.translation import ngettext


def clock(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def suits(count: int) -> str:
    return ngettext("%(count)d suit", "%(count)d suits", count) % {"count": count}


def moves(count: int) -> str:
    return ngettext("%(count)d move", "%(count)d moves", count) % {"count": count}
