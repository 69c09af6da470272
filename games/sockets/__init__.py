"""The sockets. Each translates messages for `games.play` and `games.races`."""
