-- JSON is upgraded as each row is read.

-- A letter's body holds facts. In format 1 it was a worded message.
ALTER TABLE outbox ADD COLUMN has_facts INTEGER NOT NULL DEFAULT 0;
-- Its table as it was then. They are NULL until the table changes, and most letters have gone by that time.
ALTER TABLE outbox ADD COLUMN record TEXT;
ALTER TABLE outbox ADD COLUMN game TEXT;
-- The request that made it, whose reply may be able to show it.
ALTER TABLE outbox ADD COLUMN request INTEGER;
-- How often a name has been taken out of it.
ALTER TABLE outbox ADD COLUMN rewrites INTEGER NOT NULL DEFAULT 0;

-- The message that a table's taps edit, and its story so far. With no message, the story is still to be posted.
CREATE TABLE live_messages (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    message  INTEGER,
    body     TEXT NOT NULL
) STRICT;

-- Since when the table's letters have failed, and for how many seconds they did before.
ALTER TABLE tables ADD COLUMN stalled_since INTEGER;
ALTER TABLE tables ADD COLUMN stalled_for INTEGER NOT NULL DEFAULT 0;
UPDATE tables SET stalled_since = (SELECT min(made_at) FROM outbox WHERE table_id = tables.id)
    WHERE id IN (SELECT table_id FROM outbox WHERE due_ms ISNULL);
-- No letter is parked any more: each has a time for its next try.
UPDATE outbox SET due_ms = 0, failures = 0;

-- Format 1 did not keep it, so its closed tables count from the upgrade.
ALTER TABLE tables ADD COLUMN closed_at INTEGER;
UPDATE tables SET closed_at = unixepoch() WHERE NOT is_open;
CREATE INDEX tables_by_closing_time ON tables (closed_at) WHERE closed_at IS NOT NULL;

-- `players` now has everyone whose id a table holds, and not only those who sat.
INSERT OR IGNORE INTO players (user, table_id)
    SELECT part.atom, tables.id FROM tables, json_tree(iif(json_valid(record), record, '{}')) AS part
    WHERE instr(record, 'kept_for') AND part.key = 'kept_for' AND part.type = 'integer';

-- One row, about the bot itself.
CREATE TABLE bot (
    alive_at INTEGER,
    -- All the seconds for which it could not be reached.
    down_for INTEGER NOT NULL DEFAULT 0,
    -- A hash of the commands that it last registered.
    commands TEXT
) STRICT;
INSERT INTO bot DEFAULT VALUES;

CREATE TABLE leagues (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    guild   INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    is_open INTEGER NOT NULL,
    due_at  INTEGER,
    -- The message with its standings, and a hash of what that shows.
    message INTEGER,
    shown   INTEGER,
    body    TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_open_league_per_channel ON leagues (channel) WHERE is_open;
CREATE INDEX leagues_by_due_time ON leagues (due_at) WHERE due_at IS NOT NULL;

-- Everyone whose id a league holds.
CREATE TABLE league_people (
    user      INTEGER NOT NULL,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    is_member INTEGER NOT NULL,
    PRIMARY KEY (user, league_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX people_by_league ON league_people (league_id);

-- The tables whose ending a league has still to read. A table knows nothing of its league, so the trigger wakes that.
CREATE TABLE league_tables (
    table_id  INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE
) STRICT;
CREATE INDEX tables_by_league ON league_tables (league_id);
CREATE TRIGGER wake_league AFTER UPDATE OF is_open ON tables WHEN old.is_open AND NOT new.is_open BEGIN
    UPDATE leagues SET due_at = 0 WHERE id = (SELECT league_id FROM league_tables WHERE table_id = new.id);
END;

-- A league's part of the outbox: its notices, its standings, and the threads that it has still to open.
CREATE TABLE errands (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    sort      TEXT NOT NULL,
    made_at   INTEGER NOT NULL,
    due_ms    INTEGER NOT NULL,
    failures  INTEGER NOT NULL DEFAULT 0,
    body      TEXT NOT NULL
) STRICT;
CREATE INDEX errands_by_league ON errands (league_id, id);
CREATE INDEX errands_by_due_time ON errands (due_ms);

-- One row for each seat of a finished game of Dragon Dice, and then for anyone who walked out of a league's. They outlast its table.
CREATE TABLE results (
    table_id    INTEGER NOT NULL,
    seat        INTEGER NOT NULL,
    guild       INTEGER NOT NULL,
    ended_at    INTEGER NOT NULL,
    -- NULL for the computer, and for someone who has deleted their data.
    user        INTEGER,
    name        TEXT,
    roster      TEXT,
    is_computer INTEGER NOT NULL,
    -- 2 for a win, 1 for a draw and 0 for a loss. NULL if it has been corrected to count for nothing.
    score       INTEGER,
    is_rated    INTEGER NOT NULL,
    species     TEXT,
    visits      INTEGER NOT NULL,
    seconds     INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
) STRICT;
CREATE INDEX results_by_user ON results (user, guild) WHERE user IS NOT NULL;
CREATE INDEX rated_results_by_guild ON results (guild, ended_at, table_id) WHERE is_rated;
-- Tables that closed under format 1 are read in the same way as later ones.
ALTER TABLE tables ADD COLUMN is_recorded INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tables_to_record ON tables (id) WHERE NOT is_open AND NOT is_recorded;
