"""Speed, measured against a peer in the same run. `python -m benchmarks --help` lists what there is."""
