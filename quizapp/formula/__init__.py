"""The formula language: parse, evaluate, show, and the sheet that links formulas by name."""
