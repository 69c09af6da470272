"""Ids and codes that cannot be guessed."""

import secrets

ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
LENGTH = 16


def new_code() -> str:
    """79 random bits, in letters that are safe in a link, on a command line and read aloud."""
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
