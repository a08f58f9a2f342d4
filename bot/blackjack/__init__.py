"""The rule book. Pure: time, seeds and balances are arguments."""
