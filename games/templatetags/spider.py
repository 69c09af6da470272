from datetime import datetime
from functools import cache
from typing import Literal

from django import template
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from accounts.models import Player
from games.models import Game
from games.play.terms import terms
from games.web import formats

HUES = 6

register = template.Library()
register.filter("clock", formats.clock)
register.filter("day", formats.day, expects_localtime=True)
register.filter("suits", formats.suits)
register.filter("goal", formats.goal)
register.filter("moves", formats.moves)


@register.filter
def words(text: str) -> list[str]:
    return text.split()


@register.filter
def avatar(who: Player) -> SafeString:
    """A disc with the name's first letter, in a colour that stays when the name changes."""
    tag = '<span class="avatar hue-{}" aria-hidden="true" data-letter="{}"></span>'
    return format_html(tag, sum(who.code.encode()) % HUES, who.name[:1])


@register.filter
def kind(game: Game) -> str:
    return terms(game, timezone.now()).title


@register.filter
def local_time(moment: datetime, style: Literal["", "dated"] = "") -> SafeString:
    """In the site's zone, until the page's script puts it in the visitor's."""
    here = timezone.localtime(moment)
    text = f"{formats.day(here, 'j M')}, {here:%H:%M %Z}" if style else f"{here:%H:%M %Z}"
    tag = '<time datetime="{}" data-local="{}">{}</time>'
    return format_html(tag, moment.isoformat(timespec="seconds"), style, text)


@register.simple_tag
def constant(name: str) -> SafeString:
    """Includes a template that uses no context, rendered once for each language."""
    return _rendered(name, get_language())


@cache
def _rendered(name: str, language: str) -> SafeString:
    return render_to_string(name)
