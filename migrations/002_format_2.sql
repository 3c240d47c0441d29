-- JSON is upgraded as each row is read.

-- A letter's body holds facts, and these are its table as it was then. In format 1 the body was a worded message.
ALTER TABLE outbox ADD COLUMN record TEXT;
ALTER TABLE outbox ADD COLUMN game TEXT;
-- The request that made it, whose reply may be able to show it.
ALTER TABLE outbox ADD COLUMN request INTEGER;

-- What the message tells above its question, so that the question can be replaced.
ALTER TABLE prompt_messages ADD COLUMN story TEXT;
