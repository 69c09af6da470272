"""Figures as players read them."""

from datetime import date

from django.conf import settings
from django.utils.formats import date_format
from django.utils.translation import get_language, ngettext


def clock(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def day(when: date, pattern: str = "j F Y") -> str:
    """Django capitalises months and days even in languages that do not."""
    text = date_format(when, pattern)
    return text.lower() if get_language() in settings.LOWER_CASE_MONTHS else text


def suits(count: int) -> str:
    return ngettext("%(count)d suit", "%(count)d suits", count) % {"count": count}


def moves(count: int) -> str:
    return ngettext("%(count)d move", "%(count)d moves", count) % {"count": count}
