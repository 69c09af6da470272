from django.contrib.auth.hashers import PBKDF2PasswordHasher


class QuickHasher(PBKDF2PasswordHasher):
    """For the tests' own process. A real server reads its hashes, and writes real ones."""

    iterations = 1

    def must_update(self, encoded):
        return False
