"""Changes that give a pending pod a node, each proved by a run."""
