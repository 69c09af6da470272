"""Races: `lobby` gathers the players, `state` says how they stand, `upkeep` moves time on."""
