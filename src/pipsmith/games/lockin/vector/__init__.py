"""Lock In for many learners at once: `pipsmith/LockIn-v1`."""
