"""The one driver of live play. It knows no game and no transport."""
