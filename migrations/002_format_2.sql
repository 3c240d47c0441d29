-- JSON is upgraded as each row is read.

-- A letter's body holds facts. In format 1 it was a worded message.
ALTER TABLE outbox ADD COLUMN has_facts INTEGER NOT NULL DEFAULT 0;
-- Its table as it was then. They are NULL until the table changes, and most letters have gone by that time.
ALTER TABLE outbox ADD COLUMN record TEXT;
ALTER TABLE outbox ADD COLUMN game TEXT;
-- The request that made it, whose reply may be able to show it.
ALTER TABLE outbox ADD COLUMN request INTEGER;

-- The message that a table's taps edit, and its story so far. With no message, the story is still to be posted.
CREATE TABLE live_messages (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    message  INTEGER,
    body     TEXT NOT NULL
) STRICT;
