from django import template

from games.web import formats

register = template.Library()
register.filter("clock", formats.clock)
register.filter("day", formats.day)
register.filter("suits", formats.suits)
register.filter("moves", formats.moves)
