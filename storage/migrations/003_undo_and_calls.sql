-- What a pairing changed, for an undo; and whether play has moved to an imported copy.
ALTER TABLE rounds  ADD COLUMN prior      TEXT    NOT NULL DEFAULT '{}'; -- JSON
ALTER TABLE leagues ADD COLUMN stood_down BOOLEAN NOT NULL DEFAULT FALSE;

-- A league with no date ahead now calls its moderators weekly, so the clock has to look at each once.
UPDATE leagues SET due = (SELECT alive FROM pulses) WHERE finished = 0 AND due = 0;

-- The setting whose change a circuit's post announces.
ALTER TABLE circuits ADD COLUMN post_rescored_by TEXT NOT NULL DEFAULT '';
