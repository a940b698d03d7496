"""What the lab counts in Lock In, and a compiled twin of the rules."""
