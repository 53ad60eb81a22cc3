"""What the benchmarks share: servers, players, a crowd of sockets, and the report."""
