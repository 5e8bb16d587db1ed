"""Cards in from and out to Anki, spreadsheets and other tools."""
