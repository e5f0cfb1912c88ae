"""Faults in a scheduler's configuration and in workloads, each with its reason and its remedy."""
