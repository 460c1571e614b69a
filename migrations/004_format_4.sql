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


-- == Series ==

-- A series is one match, so its games can't differ in their state. Each has its own place in the
-- log, and the match has that of the last.
ALTER TABLE matches ADD COLUMN games TEXT NOT NULL DEFAULT '[]' CHECK (  -- JSON
    games = '[]' OR (
        json_array_length(games) > 1
        AND json_extract(games, '$[#-1].at') = at AND json_extract(games, '$[#-1].seq') = seq
    )
);
ALTER TABLE matches ADD COLUMN is_order_made_up INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN began_at INTEGER AS (json_extract(games, '$[0].at'));
ALTER TABLE steps ADD COLUMN game INTEGER NOT NULL DEFAULT 0;  -- of its series, counted from 0

DROP INDEX matches_log;
CREATE INDEX matches_log ON matches (server_id, ladder, at, seq, sides, games, status, coop)
    WHERE status = 'counted' AND coop IS NULL;
DROP INDEX matches_overall;
CREATE INDEX matches_overall ON matches (server_id, at, seq, ladder, sides, games, status, coop)
    WHERE status = 'counted' AND coop IS NULL;
CREATE INDEX matches_series ON matches (server_id, at, began_at, is_order_made_up)
    WHERE games != '[]' AND status = 'counted';

-- The games of the series that count.
CREATE VIEW series_games AS SELECT
    server_id, number, ladder, game.key AS game,
    json_extract(game.value, '$.at') AS at,
    json_extract(game.value, '$.seq') AS seq,
    json_extract(game.value, '$.sides') AS sides,
    json_extract(game.value, '$.points') AS points,
    json_extract(game.value, '$.timed') AS timed,
    json_extract(game.value, '$.picks') AS picks
FROM matches INDEXED BY matches_series CROSS JOIN json_each(games) AS game
WHERE games != '[]' AND status = 'counted';

-- The number that a later game of a series once had, which still leads to the series.
CREATE TABLE old_numbers (
    server_id INTEGER NOT NULL,
    number    INTEGER NOT NULL,
    "match"   INTEGER NOT NULL,
    PRIMARY KEY (server_id, number),
    FOREIGN KEY (server_id, "match") REFERENCES matches
) STRICT, WITHOUT ROWID;

-- bot/store/old_series.py joins these in the same upgrade, and drops this table.
CREATE TABLE old_series AS SELECT server_id, series, number FROM matches WHERE series IS NOT NULL;
DROP INDEX matches_by_series;
ALTER TABLE matches DROP COLUMN series;
UPDATE cards SET stale = 1 WHERE kind = 'fixture' AND (server_id, subject) IN (
    SELECT server_id, id FROM fixtures WHERE state = 'open' AND best_of > 1
);


-- == Imports ==

ALTER TABLE imports ADD COLUMN joined TEXT NOT NULL DEFAULT '[]';  -- JSON: more sheets that it continues
ALTER TABLE imports ADD COLUMN headers INTEGER;  -- a digest of them; NULL from earlier formats
ALTER TABLE imports ADD COLUMN options TEXT NOT NULL DEFAULT '[]';  -- JSON: how its table was read

-- A row that an import left out, and the game that it stands for.
CREATE TABLE stand_ins (
    server_id INTEGER NOT NULL,
    number    INTEGER NOT NULL,  -- the import's
    "match"   INTEGER NOT NULL,
    game      INTEGER NOT NULL,  -- of a series, counted from 0
    digest    INTEGER NOT NULL,  -- of the row
    day       INTEGER NOT NULL,  -- the row's, counted from the year 1
    PRIMARY KEY (server_id, number, "match", game),
    FOREIGN KEY (server_id, "match") REFERENCES matches
) STRICT, WITHOUT ROWID;
CREATE INDEX stand_ins_by_match ON stand_ins (server_id, "match");


-- == Forgetting ==

ALTER TABLE players ADD COLUMN other_names TEXT NOT NULL DEFAULT '[]';  -- JSON: earlier nicknames

-- What a channel was told of a correction.
CREATE TABLE announcements (
    server_id INTEGER NOT NULL REFERENCES servers,
    id        INTEGER NOT NULL,
    at        INTEGER NOT NULL,
    title     TEXT NOT NULL,
    lines     TEXT NOT NULL,  -- JSON
    footer    TEXT NOT NULL,
    players   TEXT NOT NULL,  -- JSON: those whom it is about, and whoever made it
    PRIMARY KEY (server_id, id)
) STRICT, WITHOUT ROWID;


-- == Digests and seasons ==

-- What happens by itself whenever a week, month, quarter or year ends.
CREATE TABLE schedules (
    server_id INTEGER NOT NULL REFERENCES servers,
    id        INTEGER NOT NULL,
    job       TEXT NOT NULL CHECK (job IN ('digest', 'season')),
    every     TEXT NOT NULL CHECK (every IN ('week', 'month', 'quarter', 'year')),
    ladder    INTEGER,           -- NULL for every ladder
    channel   INTEGER NOT NULL,  -- where it is posted
    next_day  INTEGER NOT NULL,  -- the first of the next period, counted from the year 1
    carry     INTEGER CHECK ((carry IS NOT NULL) = (job = 'season')),
    PRIMARY KEY (server_id, id),
    FOREIGN KEY (server_id, ladder) REFERENCES ladders
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX one_schedule ON schedules (
    server_id, job, coalesce(ladder, -1), iif(job = 'digest', channel, 0)
);


-- == Tournaments ==

ALTER TABLE pairings ADD COLUMN circumstance TEXT
    CHECK (circumstance IN ('postponed', 'set-aside', 'decider'));

-- What a tournament's organiser made of a match. Unlike a scorekeeper's ruling, it isn't final.
ALTER TABLE matches ADD COLUMN organiser_ruling TEXT CHECK (organiser_ruling IN ('counted', 'void'));
ALTER TABLE matches ADD COLUMN former_fixture INTEGER;  -- from which they made it a friendly

-- This timer has each bracket looked at again, which finds the games that were set aside.
INSERT OR REPLACE INTO timers SELECT server_id, 'tournament-expire', id, 0, 0, 0 FROM tournaments
    WHERE format IN ('knockout', 'double-elimination') AND state IN ('running', 'finished');
