"""What the analysing commands print."""
