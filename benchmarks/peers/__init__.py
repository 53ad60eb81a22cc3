"""Servers to compare with. Each sends the body of a POST to /publish to every socket that it holds."""
