"""Lock In in the terminal."""
