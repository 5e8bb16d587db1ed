"""What quizapp stores: versioned file records, the journal, its index and migrations."""
