"""Lockwork in the terminal."""
