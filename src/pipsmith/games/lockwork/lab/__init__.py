"""What the lab counts in Lockwork."""
