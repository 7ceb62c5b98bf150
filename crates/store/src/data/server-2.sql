-- People sign in, and a user is now the account that one of them, or a team of them, plays under.
CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    token TEXT UNIQUE,
    record TEXT NOT NULL,
    user INTEGER AS (record ->> 'user')
) STRICT;
CREATE INDEX people_by_user ON people (user);
INSERT INTO people (id, token, record)
SELECT id, token, json_object(
    'id', id,
    'user', id,
    'name', record ->> 'name',
    'reference', record ->> 'reference',
    'email', iif(record ->> 'reference' LIKE '%_@_%', record ->> 'reference', NULL)
) FROM users;

ALTER TABLE sessions RENAME TO old_sessions;
CREATE TABLE sessions (
    hash TEXT PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES people,
    expires INTEGER NOT NULL
) STRICT;
CREATE INDEX sessions_by_person ON sessions (person);
INSERT INTO sessions SELECT hash, user, expires FROM old_sessions;
DROP TABLE old_sessions;

ALTER TABLE users RENAME TO old_users;
CREATE TABLE users (id INTEGER PRIMARY KEY, record TEXT NOT NULL) STRICT;
INSERT INTO users SELECT id, json_set(json_remove(record, '$.reference'), '$.person', id) FROM old_users;
DROP TABLE old_users;

CREATE TABLE checkpoints (id INTEGER PRIMARY KEY, record TEXT NOT NULL) STRICT;
CREATE TABLE assessments (
    id INTEGER PRIMARY KEY,
    record TEXT NOT NULL,
    checkpoint INTEGER AS (record ->> 'checkpoint'),
    owner INTEGER AS (record ->> '$.competitor.owner')
) STRICT;
CREATE INDEX assessments_by_checkpoint ON assessments (checkpoint);
CREATE INDEX assessments_by_owner ON assessments (owner);
CREATE TABLE assessed (
    person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
    assessment INTEGER NOT NULL REFERENCES assessments ON DELETE CASCADE,
    PRIMARY KEY (person, assessment)
) STRICT, WITHOUT ROWID;
CREATE INDEX assessed_by_assessment ON assessed (assessment);
