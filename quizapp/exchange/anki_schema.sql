-- The oldest layout of an Anki package, which every version of Anki, AnkiDroid and AnkiMobile reads.
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE col (
    id INTEGER PRIMARY KEY, crt INTEGER, mod INTEGER, scm INTEGER, ver INTEGER, dty INTEGER, usn INTEGER,
    ls INTEGER, conf TEXT, models TEXT, decks TEXT, dconf TEXT, tags TEXT
);
CREATE TABLE notes (
    id INTEGER PRIMARY KEY, guid TEXT, mid INTEGER, mod INTEGER, usn INTEGER DEFAULT -1, tags TEXT,
    flds TEXT, sfld INTEGER, csum INTEGER, flags INTEGER DEFAULT 0, data TEXT DEFAULT ''
);
CREATE TABLE cards (
    id INTEGER PRIMARY KEY, nid INTEGER, did INTEGER, ord INTEGER, mod INTEGER, usn INTEGER DEFAULT -1,
    type INTEGER DEFAULT 0, queue INTEGER DEFAULT 0, due INTEGER, ivl INTEGER DEFAULT 0,
    factor INTEGER DEFAULT 0, reps INTEGER DEFAULT 0, lapses INTEGER DEFAULT 0, left INTEGER DEFAULT 0,
    odue INTEGER DEFAULT 0, odid INTEGER DEFAULT 0, flags INTEGER DEFAULT 0, data TEXT DEFAULT ''
);
CREATE TABLE revlog (
    id INTEGER PRIMARY KEY, cid INTEGER, usn INTEGER, ease INTEGER, ivl INTEGER, lastIvl INTEGER,
    factor INTEGER, time INTEGER, type INTEGER
);
CREATE TABLE graves (usn INTEGER, oid INTEGER, type INTEGER);
CREATE INDEX ix_cards_nid ON cards (nid);
