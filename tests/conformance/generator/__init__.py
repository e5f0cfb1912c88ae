"""Seeded random clusters. A family that has recorded cases must keep drawing the same numbers in the same order."""
