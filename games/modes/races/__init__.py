"""Races: `lobby` gathers the players, `state` reads how they stand, `advancing` moves time on."""
