-- Format 2 changes only JSON, which is upgraded as each row is read. This step is here so that the file
-- is backed up first, and so that a version that reads only format 1 refuses it.
SELECT 1 WHERE 0;
