"""Resetting a password by mail, with an answer that is true and the same for every address."""

import logging
from typing import Any

from allauth.account import forms, views
from django.conf import settings
from django.core.mail import get_connection
from django.http import HttpRequest
from django.utils.translation import gettext as _

logger = logging.getLogger(__name__)


class _NoMailServer(Exception):
    pass


class _ResetForm(forms.ResetPasswordForm):  # type: ignore[misc]
    def save(self, request: HttpRequest, **options: Any) -> Any:
        """Tries the mail server for any address, since only a known one can fail in the sending."""
        try:
            with get_connection():
                pass
        except OSError as error:
            logger.error("Mail was not sent: %s", error)
            raise _NoMailServer from None
        return super().save(request, **options)


class PasswordReset(views.PasswordResetView):  # type: ignore[misc]
    form_class = _ResetForm

    def form_valid(self, form: _ResetForm) -> Any:
        if not settings.SENDS_MAIL:
            return self.form_invalid(form)  # The page says why.
        try:
            return super().form_valid(form)
        except _NoMailServer:
            message = _(
                "No email was sent, because this site cannot use its mail server just now. "
                "Try again later, or ask a moderator for a recovery link."
            )
            form.add_error(None, message)
            return self.form_invalid(form)
