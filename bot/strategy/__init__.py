"""Exact expected values. Pure."""
