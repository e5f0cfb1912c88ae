"""Two configurations, replayed on one snapshot with the same luck."""
