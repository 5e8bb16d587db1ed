"""The built-in course."""
