-- == Arranged games ==

-- The night during which a game was arranged, in its channel. Its players are busy with it.
ALTER TABLE fixtures ADD COLUMN night INTEGER;
UPDATE fixtures SET night = owner WHERE kind IN ('dealt', 'own-table', 'extra');
CREATE INDEX fixtures_by_night ON fixtures (server_id, night) WHERE night IS NOT NULL;

-- An Undo reopened it after its players had moved on, so it holds up nobody.
ALTER TABLE fixtures ADD COLUMN is_left_behind INTEGER NOT NULL DEFAULT 0;

-- Format 3 reopened a night's game after any void, and had later games wait for it.
UPDATE fixtures SET is_left_behind = 1 WHERE state = 'open' AND night IS NOT NULL AND EXISTS (
    SELECT 1 FROM matches WHERE server_id = fixtures.server_id AND fixture = fixtures.id
    AND status = 'void'
);
UPDATE cards SET stale = 1 WHERE kind = 'fixture' AND (server_id, subject) IN (
    SELECT server_id, id FROM fixtures WHERE state = 'open' AND kind = 'dealt'
);
