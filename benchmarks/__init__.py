"""`python -m benchmarks` builds its data, serves it on loopback, and prints the tables of docs/performance.md."""
