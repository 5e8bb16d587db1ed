"""The Textual app, one file for each screen."""
