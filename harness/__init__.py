"""The real server, clients, services and sample games that tests and benchmarks share."""
