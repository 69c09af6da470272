"""Fits django-allauth to our names and our idea of a visitor's address."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts import limits, names
from accounts.refusals import Refused
from accounts.visitors import current_player

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        try:
            return names.available(username, current_player(context.request))
        except Refused as refused:
            raise ValidationError(refused.message, code=refused.code) from None

    def get_client_ip(self, request: HttpRequest) -> str:
        return limits.client_ip(request)

    def send_mail(self, *args: Any, **kwargs: Any) -> None:
        """A mail server that is down must not fail a sign-up that is already stored."""
        try:
            super().send_mail(*args, **kwargs)
        except OSError as error:
            logger.error("Mail was not sent: %s", error)
