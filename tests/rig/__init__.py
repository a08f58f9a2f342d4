"""A stand-in for Discord on loopback, players for it, and the checks that need real sockets and a real process."""
