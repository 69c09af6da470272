"""Hints, the coach and the review, and the processes that work them out."""
