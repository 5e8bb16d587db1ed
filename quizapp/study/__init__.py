"""The learner's collection: its index, log, schedule and sittings."""
