"""Lock In in the browser."""
