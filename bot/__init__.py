"""Croupier: real casino blackjack for Discord."""
