"""Metrics of a user's own file of predictions."""
