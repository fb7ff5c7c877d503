-- What a pairing changed, for an undo; and whether play has moved to an imported copy.
ALTER TABLE rounds  ADD COLUMN prior      TEXT    NOT NULL DEFAULT '{}'; -- JSON
ALTER TABLE leagues ADD COLUMN stood_down BOOLEAN NOT NULL DEFAULT FALSE;

-- A league with no date ahead now calls its moderators weekly, so the clock has to look at each once.
UPDATE leagues SET due = (SELECT alive FROM pulses) WHERE finished = 0 AND due = 0;

-- The setting whose change a circuit's post announces.
ALTER TABLE circuits ADD COLUMN post_rescored_by TEXT NOT NULL DEFAULT '';

-- Who has been merged into a record, and what it takes to part them again. Nobody is merged by this migration.
ALTER TABLE entrants ADD COLUMN formerly TEXT NOT NULL DEFAULT 'null'; -- JSON
ALTER TABLE entrants ADD COLUMN merges   TEXT NOT NULL DEFAULT 'null'; -- JSON
ALTER TABLE awards   ADD COLUMN formerly TEXT NOT NULL DEFAULT 'null'; -- JSON

ALTER TABLE entrants ADD COLUMN signed_up_for BIGINT NOT NULL DEFAULT 0;

-- Recaps no longer hold names. Each is made again when it is next needed.
DELETE FROM recaps;
