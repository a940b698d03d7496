"""Lockwork in the browser."""
