"""Assignments: personal papers, hand-ins, marks and question banks."""
