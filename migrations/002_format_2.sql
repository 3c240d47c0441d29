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
