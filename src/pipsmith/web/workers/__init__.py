"""Heavy work, in processes where it cannot hold up a move.

`pool` is what the server calls, `shares` says whose job is next, and `worker` is one process. A
worker imports only what its jobs need, so this file imports nothing.
"""
