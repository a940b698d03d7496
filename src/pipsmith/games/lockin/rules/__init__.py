"""The rules of Lock In, on the standard library and `core` alone. `state` plays the moves."""
