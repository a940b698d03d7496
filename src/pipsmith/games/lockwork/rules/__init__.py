"""The rules of Lockwork, on the standard library and `core` alone. `state` plays the moves."""
