"""What the games' Numba kernels share."""
