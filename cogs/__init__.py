"""Discord in: one cog for each audience. A cog parses, calls the casino, and replies."""
