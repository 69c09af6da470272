"""Addresses as players see them."""

from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from games.models import Daily


def absolute(request: HttpRequest, path: str) -> str:
    return (settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}") + path


def board(daily: Daily, *, assisted: bool = False) -> str:
    query = {"suits": daily.suits, "date": daily.day} | ({"order": "assisted"} if assisted else {})
    return f"{reverse('leaderboard')}?{urlencode(query)}"
