"""The sockets. Each translates messages for `games.play` and `games.modes.races`."""
