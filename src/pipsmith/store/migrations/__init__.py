"""Alembic migrations. `database.Database` runs them when it opens an older file."""
