"""A player's life, record and data, and what a moderator does about them."""
