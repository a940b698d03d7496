"""Another program, which keeps either database from being written to."""

import os
import sqlite3
from contextlib import closing, contextmanager

import psycopg


@contextmanager
def locked(database):
    if database.path:
        rival, lock = sqlite3.connect(database.path), "BEGIN IMMEDIATE"
    else:
        rival = psycopg.connect(os.environ["PIPSMITH_DATABASE_URL"])
        lock = "LOCK TABLE rooms IN EXCLUSIVE MODE"
    with closing(rival):
        rival.execute(lock)
        yield
