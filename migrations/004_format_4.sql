-- == Arranged games ==

-- The night during which a game was arranged, in its channel. Its players are busy with it.
ALTER TABLE fixtures ADD COLUMN night INTEGER;
UPDATE fixtures SET night = owner WHERE kind IN ('dealt', 'own-table', 'extra');
CREATE INDEX fixtures_by_night ON fixtures (server_id, night) WHERE night IS NOT NULL;

-- An Undo reopened it after its players had moved on, so it holds up nobody.
ALTER TABLE fixtures ADD COLUMN is_left_behind INTEGER NOT NULL DEFAULT 0;

-- Format 3 reopened a night's game after any void, and had later games wait for it.
UPDATE fixtures SET is_left_behind = 1 WHERE state = 'open' AND night AND best_of = 1 AND EXISTS (
    SELECT 1 FROM matches WHERE server_id = fixtures.server_id AND fixture = fixtures.id
    AND status = 'void'
);
UPDATE cards SET stale = 1 WHERE kind = 'fixture' AND (server_id, subject) IN (
    SELECT server_id, id FROM fixtures WHERE state = 'open' AND kind = 'dealt'
);

-- When a game ended with no result, in any way. For a day, a typed report may still be of it.
DROP INDEX fixtures_called_off;
ALTER TABLE fixtures RENAME COLUMN called_off_at TO ended_at;
UPDATE fixtures SET ended_at = NULL WHERE state != 'off';
UPDATE fixtures SET ended_at = made_at + iif(night IS NULL, 86400, 43200)
    WHERE state = 'off' AND NOT called_off;
CREATE INDEX fixtures_ended ON fixtures (server_id, ended_at) WHERE ended_at IS NOT NULL;
ALTER TABLE fixtures DROP COLUMN announced_at;

ALTER TABLE challenges ADD COLUMN made_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE challenges ADD COLUMN ended_at INTEGER;  -- if it ended without becoming a game
ALTER TABLE challenges ADD COLUMN ever_joined TEXT NOT NULL DEFAULT '[]';  -- JSON: players
UPDATE challenges SET
    made_at = closes_at - CASE WHEN night THEN 43200 WHEN awaited THEN 86400 ELSE 7200 END,
    ended_at = iif(state IN ('open', 'dealt'), NULL, closes_at),
    ever_joined = joined;
CREATE INDEX challenges_ended ON challenges (server_id, ended_at) WHERE ended_at IS NOT NULL;
