"""YAML decks: read, validate and check."""
