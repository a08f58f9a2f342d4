"""`croupier demo`: the real bot on SimCord, a simulated Discord in the same process."""
