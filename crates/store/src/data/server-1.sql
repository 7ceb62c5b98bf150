PRAGMA application_id = 0x61726e73;

CREATE TABLE contest (id INTEGER PRIMARY KEY CHECK (id = 1), record TEXT NOT NULL) STRICT;
CREATE TABLE counters (revision INTEGER NOT NULL, bouts INTEGER NOT NULL, games INTEGER NOT NULL) STRICT;
INSERT INTO counters VALUES (0, 0, 0);

CREATE TABLE users (id INTEGER PRIMARY KEY, token TEXT UNIQUE, record TEXT NOT NULL) STRICT;
CREATE TABLE sessions (
    hash TEXT PRIMARY KEY,
    user INTEGER NOT NULL REFERENCES users,
    expires INTEGER NOT NULL
) STRICT;

CREATE TABLE submissions (
    id INTEGER PRIMARY KEY,
    record TEXT NOT NULL,
    owner INTEGER AS (record ->> 'owner'),
    status TEXT AS (record ->> 'status'),
    is_active INTEGER AS (record ->> 'is_active'),
    name TEXT AS (record ->> '$.entrant.name')
) STRICT;
CREATE INDEX submissions_by_owner ON submissions (owner);
CREATE INDEX submissions_by_status ON submissions (status);
CREATE INDEX submissions_by_activity ON submissions (is_active);
CREATE INDEX submissions_by_name ON submissions (name);

CREATE TABLE requests (
    id INTEGER PRIMARY KEY,
    record TEXT NOT NULL,
    owner INTEGER AS (record ->> 'owner'),
    is_waiting INTEGER AS (record ->> 'outcome' IS NULL)
) STRICT;
CREATE INDEX requests_by_owner ON requests (owner);
CREATE INDEX requests_by_waiting ON requests (is_waiting);

CREATE TABLE bouts (
    number INTEGER PRIMARY KEY,
    id TEXT UNIQUE AS (record ->> 'id') STORED,
    bytes INTEGER AS (record ->> 'bytes') STORED,
    ladder_terms TEXT AS (iif(record ->> 'occasion' = 'ladder', record ->> 'terms', NULL)) STORED,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX bouts_by_bytes ON bouts (bytes);
CREATE INDEX bouts_by_terms ON bouts (ladder_terms);
CREATE TABLE seats (
    bout INTEGER NOT NULL REFERENCES bouts ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    submission INTEGER,
    owner INTEGER,
    PRIMARY KEY (bout, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_owner ON seats (owner, bout);

CREATE TABLE runs (number INTEGER PRIMARY KEY, record TEXT NOT NULL) STRICT;
