"""Where deals come from, which day's they are, and whether they are secret."""
