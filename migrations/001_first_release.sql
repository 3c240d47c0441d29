-- Times are seconds since 1970, except `outbox.due_ms`. Bodies are JSON.

CREATE TABLE tables (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    guild   INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    is_open INTEGER NOT NULL,
    -- When a reminder, a deadline or the computer next needs attention.
    due_at  INTEGER,
    record  TEXT NOT NULL,
    game    TEXT
) STRICT;
CREATE UNIQUE INDEX one_open_table_per_channel ON tables (channel) WHERE is_open;
CREATE INDEX tables_by_channel ON tables (channel, id);
CREATE INDEX open_tables_by_guild ON tables (guild) WHERE is_open;
CREATE INDEX tables_by_due_time ON tables (due_at) WHERE due_at IS NOT NULL;

-- Everyone who has sat at a table.
CREATE TABLE players (
    user     INTEGER NOT NULL,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    PRIMARY KEY (user, table_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX players_by_table ON players (table_id);

CREATE TABLE log (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) STRICT;

-- The game as it was before a log entry, for undo.
CREATE TABLE snapshots (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    game     TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) STRICT;

-- What Discord has still to be told, in order for each table.
CREATE TABLE outbox (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    channel  INTEGER NOT NULL,
    made_at  INTEGER NOT NULL,
    -- NULL while it is parked behind a refusal that only a person can mend.
    due_ms   INTEGER,
    failures INTEGER NOT NULL DEFAULT 0,
    -- The parts of a long message that are already posted.
    sent     INTEGER NOT NULL DEFAULT 0,
    body     TEXT NOT NULL
) STRICT;
CREATE INDEX outbox_by_table ON outbox (table_id, id);
CREATE INDEX outbox_by_due_time ON outbox (due_ms) WHERE due_ms IS NOT NULL;

-- The messages whose buttons must come off when a prompt is spent.
CREATE TABLE prompt_messages (
    message  INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    prompt   INTEGER NOT NULL
) STRICT;
CREATE INDEX messages_by_prompt ON prompt_messages (table_id, prompt);

-- What a user or a server keeps: settings, rosters, armies, pools, characters.
CREATE TABLE belongings (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    owner   INTEGER NOT NULL,
    shelf   TEXT NOT NULL,
    name    TEXT NOT NULL COLLATE NOCASE,
    body    TEXT NOT NULL,
    UNIQUE (owner, shelf, name)
) STRICT;
