-- The local index of one data directory. Deck files and the journal rebuild it, so a change here needs no
-- migration: raise SCHEMA_VERSION in database.py. Days are study days, as date ordinals.

CREATE TABLE properties (name TEXT PRIMARY KEY, value) WITHOUT ROWID;

-- The journal files as last read, and a copy of their lines that repairs a truncated or deleted file.
CREATE TABLE segments (name TEXT PRIMARY KEY, fingerprint TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE segment_lines (segment TEXT NOT NULL, data BLOB NOT NULL);
CREATE INDEX lines_by_segment ON segment_lines (segment);

CREATE TABLE decks (
    key INTEGER PRIMARY KEY,
    location TEXT NOT NULL UNIQUE,  -- course:NAME, own:PATH or an absolute path
    stamp TEXT NOT NULL DEFAULT '', -- of the file as it was indexed; empty once it is gone
    last_version TEXT NOT NULL DEFAULT '', -- size and modification time, which survive a move
    title TEXT NOT NULL DEFAULT '',
    description TEXT NOT NULL DEFAULT '',
    problems TEXT NOT NULL DEFAULT '[]',
    successor INTEGER REFERENCES decks, -- the deck that this one was renamed to
    successor_sequence INTEGER NOT NULL DEFAULT 0,
    is_successor_pending INTEGER NOT NULL DEFAULT 0, -- not in the journal yet
    exam INTEGER, -- the exam that the due dates assume: exam_day until it has passed
    exam_day INTEGER,
    exam_set INTEGER, -- the day on which the exam date was set
    exam_sequence INTEGER NOT NULL DEFAULT 0
);

-- The JSON of deck entries. The cards of one cloze share a row.
CREATE TABLE sources (digest TEXT PRIMARY KEY, text TEXT NOT NULL);

CREATE TABLE cards (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    present INTEGER NOT NULL DEFAULT 1, -- a card that has left its deck stays for its history
    -- The result of replaying the log. The schedule is NULL for a new card.
    suspended INTEGER NOT NULL DEFAULT 0,
    stability REAL,
    difficulty REAL,
    last INTEGER,
    interval INTEGER,
    due INTEGER,
    -- A copy of the deck entry.
    deck INTEGER NOT NULL REFERENCES decks,
    position INTEGER NOT NULL DEFAULT 0,
    id TEXT NOT NULL,
    kind TEXT NOT NULL DEFAULT 'card',
    tags TEXT NOT NULL DEFAULT '',
    line INTEGER NOT NULL DEFAULT 0, -- 0 for a card that only the journal describes
    side TEXT NOT NULL,
    front TEXT NOT NULL,
    back TEXT NOT NULL,
    source TEXT NOT NULL DEFAULT '' -- a digest in sources, or empty
);
CREATE INDEX cards_by_due ON cards (present, deck, suspended, due, position);

-- Which card each history of the journal belongs to. See study/binding.py.
CREATE TABLE histories (
    id INTEGER PRIMARY KEY,
    card INTEGER NOT NULL REFERENCES cards, -- the origin or, if that is absent, the card that it has become
    origin INTEGER NOT NULL REFERENCES cards,
    is_pending INTEGER NOT NULL, -- the origin has changed here since the card event
    -- From the history's latest card event.
    sequence INTEGER NOT NULL DEFAULT 0,
    fingerprint INTEGER,
    is_present INTEGER
);
CREATE INDEX histories_by_card ON histories (card);
CREATE INDEX histories_by_origin ON histories (origin);
CREATE INDEX pending_histories ON histories (id) WHERE is_pending;

CREATE TABLE clock_corrections (clock_id INTEGER PRIMARY KEY, day INTEGER NOT NULL, is_pending INTEGER NOT NULL);

CREATE TABLE log (
    card INTEGER NOT NULL REFERENCES cards,
    id INTEGER NOT NULL,
    sequence INTEGER NOT NULL,
    history INTEGER NOT NULL REFERENCES histories,
    kind TEXT NOT NULL, -- the event's type
    at INTEGER NOT NULL, -- milliseconds since 1970
    recorded_day INTEGER NOT NULL,
    -- 0 or empty where the event has none.
    clock_id INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    retention REAL NOT NULL,
    typed TEXT NOT NULL,
    mistakes TEXT NOT NULL, -- one name a line
    undoes INTEGER NOT NULL,
    -- The result of replaying the log.
    day INTEGER NOT NULL, -- recorded_day, unless the clock was wrong
    gap INTEGER, -- days since the previous review; NULL for the first
    is_undone INTEGER NOT NULL,
    PRIMARY KEY (card, id)
) WITHOUT ROWID;
CREATE INDEX log_by_day ON log (is_undone, kind, day, gap, rating);
CREATE INDEX log_of_mistakes ON log (is_undone, day) WHERE mistakes != '';

CREATE VIEW standing AS SELECT * FROM log WHERE is_undone = 0;
