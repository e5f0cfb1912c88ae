"""Read a running cluster through its API server, once or continually."""
