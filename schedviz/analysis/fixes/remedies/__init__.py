"""For each obstacle, the changes that may remove it. These only propose: the engine judges."""
