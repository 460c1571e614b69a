-- == Fixtures ==

-- A kind takes the place of an origin, a range of slots and a label. Each kind counts its own slots.
ALTER TABLE fixtures RENAME COLUMN origin TO kind;
UPDATE fixtures SET kind = 'own-table', slot = slot - 99 WHERE kind = 'night' AND slot >= 100;
UPDATE fixtures SET kind = 'extra', slot = 0 WHERE kind = 'night' AND slot > 12;
UPDATE fixtures SET kind = 'dealt' WHERE kind = 'night';
UPDATE fixtures SET kind = 'call' WHERE kind = 'challenge' AND label = 'Open call';
ALTER TABLE fixtures DROP COLUMN label;
DROP INDEX fixtures_by_origin;
CREATE INDEX fixtures_by_owner ON fixtures (server_id, kind, owner);

ALTER TABLE fixtures ADD COLUMN tapper INTEGER;  -- who is entering its finishing order
ALTER TABLE fixtures ADD COLUMN announced_at INTEGER;  -- when its players were last told of it
UPDATE fixtures SET announced_at = made_at WHERE kind != 'tournament'
    OR (server_id, id) IN (SELECT server_id, fixture FROM pairings WHERE is_announced);

ALTER TABLE fixtures ADD COLUMN merged_from INTEGER;  -- its ladder, before that was merged
UPDATE fixtures SET merged_from = tournaments.merged_from FROM tournaments
    WHERE kind = 'tournament' AND (tournaments.server_id, tournaments.id) = (fixtures.server_id, owner);

-- A game that was forfeited as it was paired gets a fixture too, which a late result can fill.
INSERT OR IGNORE INTO timers SELECT server_id, 'tournament-expire', tournament, 0, 0, 0
    FROM pairings WHERE fixture IS NULL AND forfeited != '[]';

-- == Nights ==

CREATE TABLE new_nights (
    server_id   INTEGER NOT NULL REFERENCES servers,
    id          INTEGER NOT NULL,
    channel     INTEGER NOT NULL,
    ladder      INTEGER,           -- NULL if it has only own tables, and no game was named
    starter     INTEGER NOT NULL,
    closes_at   INTEGER,           -- NULL once it has ended
    team_size   INTEGER NOT NULL,  -- 0 for a free-for-all, and -1 for own tables only
    tables      INTEGER NOT NULL,
    attendees   TEXT NOT NULL,     -- JSON
    merged_from INTEGER,
    PRIMARY KEY (server_id, id),
    FOREIGN KEY (server_id, ladder) REFERENCES ladders
) STRICT, WITHOUT ROWID;
INSERT INTO new_nights
    SELECT server_id, id, channel, ladder, starter, closes_at, team_size, tables, attendees, NULL
    FROM nights;
DROP TABLE nights;
ALTER TABLE new_nights RENAME TO nights;
CREATE INDEX nights_open ON nights (server_id, id) WHERE closes_at IS NOT NULL;

-- An own table is a call within a night. Format 2 kept it on those who sat there.
ALTER TABLE challenges ADD COLUMN night INTEGER;
ALTER TABLE challenges ADD COLUMN slot INTEGER NOT NULL DEFAULT 0;  -- 1 is Table A
CREATE INDEX challenges_by_night ON challenges (server_id, night) WHERE night IS NOT NULL;

CREATE TEMP TABLE own_tables AS
    SELECT server_id, nights.id AS night, channel, closes_at,
        json_extract(value, '$.table.key') AS old_key,
        json_extract(value, '$.table.slot') - 99 AS slot,
        json_extract(value, '$.table.ladder') AS game,
        json_group_array(json_extract(value, '$.player')) AS sitters,
        row_number() OVER (PARTITION BY server_id) + (
            SELECT coalesce(max(id), 0) FROM challenges WHERE server_id = nights.server_id
        ) AS challenge
    FROM nights, json_each(attendees)
    WHERE closes_at IS NOT NULL AND json_extract(value, '$.table') IS NOT NULL
    GROUP BY server_id, nights.id, old_key;
INSERT INTO challenges (
    server_id, id, ladder, channel, team_size, best_of, starter, joined, closes_at, state, night, slot
) SELECT server_id, challenge, game, channel, 0, 1, json_extract(sitters, '$[0]'), sitters,
    closes_at + 21600, 'open', night, slot FROM own_tables;
UPDATE cards SET kind = 'challenge', subject = challenge, part = 0, stale = 1 FROM own_tables
    WHERE kind = 'own-table' AND (cards.server_id, subject, part) = (own_tables.server_id, night, old_key);
DELETE FROM cards WHERE kind = 'own-table';
DROP TABLE own_tables;

-- The card of a challenge that has its players is its fixture's.
UPDATE cards SET kind = 'fixture', subject = fixture FROM challenges
    WHERE kind = 'challenge' AND (cards.server_id, subject) = (challenges.server_id, id)
    AND fixture IS NOT NULL;

-- An open night's panel and tables get their new buttons.
UPDATE cards SET stale = 1 WHERE kind = 'night'
    AND (server_id, subject) IN (SELECT server_id, id FROM nights WHERE closes_at IS NOT NULL);

-- == Matches ==

-- Games that were tapped one by one are a series too.
CREATE INDEX matches_by_series ON matches (server_id, series) WHERE series IS NOT NULL;
UPDATE matches SET series = (
    SELECT min(number) FROM matches AS games INDEXED BY matches_by_fixture
    WHERE games.server_id = matches.server_id AND games.fixture = matches.fixture
) WHERE (server_id, fixture) IN (SELECT server_id, id FROM fixtures WHERE best_of > 1);

ALTER TABLE matches ADD COLUMN timed INTEGER NOT NULL DEFAULT 0;  -- its points are seconds
DROP INDEX matches_scored;
CREATE INDEX matches_scored ON matches (server_id, ladder, timed, at, seq, points, sides, status)
    WHERE status = 'counted' AND points != '[]';

-- Which score wins on a ladder follows from its matches. What it was told goes to one that agrees.
ALTER TABLE matches ADD COLUMN best TEXT;  -- 'highest' or 'lowest', if its report or an edit said
CREATE INDEX matches_told ON matches (server_id, ladder, timed, number)
    WHERE status = 'counted' AND best IS NOT NULL;
UPDATE matches SET best = told.best FROM (
    SELECT server_id, best, (
        SELECT max(number) FROM matches INDEXED BY matches_scored
        WHERE server_id = ladders.server_id AND ladder = ladders.id
        AND status = 'counted' AND points != '[]'
        AND sign(json_extract(points, '$[0]') - json_extract(points, '$[#-1]'))
            = iif(ladders.best = 'lowest', -1, 1)
    ) AS number FROM ladders WHERE best IS NOT NULL
) AS told WHERE (matches.server_id, matches.number) = (told.server_id, told.number);
ALTER TABLE ladders DROP COLUMN best;


-- == The outbox ==

-- Part of every button's id. It changes whenever other ids start again, and is 0 until then.
ALTER TABLE servers ADD COLUMN era INTEGER NOT NULL DEFAULT 0;

CREATE TABLE posts (
    server_id    INTEGER NOT NULL REFERENCES servers,
    id           INTEGER NOT NULL,  -- they are sent in this order
    channel      INTEGER NOT NULL,
    kind         TEXT NOT NULL,     -- with the next two, as in `cards`
    subject      INTEGER NOT NULL,
    part         INTEGER NOT NULL,
    ping         TEXT NOT NULL,     -- JSON: players
    queued_at    INTEGER NOT NULL,
    replaces     INTEGER NOT NULL,  -- the earlier cards of its topic in that channel
    interaction  INTEGER,           -- if it is first tried as the answer to that
    is_withdrawn INTEGER NOT NULL,
    PRIMARY KEY (server_id, id)
) STRICT, WITHOUT ROWID;

-- What timers were about to announce.
INSERT INTO posts SELECT fixtures.server_id, -2 * id, channel, 'fixture', id, 0,
    (SELECT json_group_array(atom) FROM json_tree(sides) WHERE type = 'integer'), due, 1, NULL, 0
    FROM timers JOIN fixtures ON (fixtures.server_id, id) = (timers.server_id, subject)
    WHERE timers.kind = 'fixture-post' AND state = 'open';
INSERT INTO posts SELECT timers.server_id, -2 * id - 1, channel, 'tournament-podium', id, 0, '[]', due, 0, NULL, 0
    FROM timers JOIN tournaments ON (tournaments.server_id, id) = (timers.server_id, subject)
    WHERE kind = 'tournament-crown' AND state IN ('finished', 'ended');
UPDATE OR REPLACE timers SET kind = 'tournament-expire' WHERE kind = 'tournament-announce';
DELETE FROM timers WHERE kind IN ('fixture-post', 'tournament-crown', 'dispute-settled', 'redraw-cards');

-- A waiting match from an archive had no timer. One that has expired since is told of to nobody.
INSERT OR IGNORE INTO timers SELECT server_id, 'report-expiry', number, reported_at + 172800, 0, 0
    FROM matches WHERE status = 'pending' AND channel IS NULL;

-- A live board is a card, whose subject is its ladder.
INSERT OR REPLACE INTO cards SELECT server_id, message, channel, 'board', ladder, 0, shown, 1 FROM boards;
DROP TABLE boards;
DROP INDEX cards_stale;
CREATE INDEX cards_stale ON cards (server_id, channel, message) WHERE stale;

-- JSON: whom it names or pings. For earlier cards it is every number in their subject's lineup.
ALTER TABLE cards ADD COLUMN players TEXT NOT NULL DEFAULT '[]';
UPDATE cards SET players = (
    SELECT json_group_array(DISTINCT atom) FROM json_tree(CASE
        WHEN kind IN ('match', 'match-explanation', 'dispute', 'confirm-reminder') THEN (
            SELECT json_array(reporter, json(sides)) FROM matches
            WHERE (server_id, number) = (cards.server_id, subject))
        WHEN kind IN ('fixture', 'game-on') THEN (
            SELECT sides FROM fixtures WHERE (server_id, id) = (cards.server_id, subject))
        WHEN kind = 'challenge' THEN (
            SELECT json_array(awaited, json(joined)) FROM challenges
            WHERE (server_id, id) = (cards.server_id, subject))
        WHEN kind LIKE 'tournament%' THEN (
            SELECT entrants FROM tournaments WHERE (server_id, id) = (cards.server_id, subject))
    END) WHERE type = 'integer');


ALTER TABLE cards ADD COLUMN has_old_mentions INTEGER NOT NULL DEFAULT 0;  -- for an edit to remove


-- == Imports ==

ALTER TABLE imports ADD COLUMN kept TEXT NOT NULL DEFAULT '[]';  -- JSON: matches that outlived their rows
ALTER TABLE imports ADD COLUMN apart TEXT NOT NULL DEFAULT '[]';  -- JSON: sheets that it was said not to update


-- == Picks ==

ALTER TABLE matches ADD COLUMN picks TEXT NOT NULL DEFAULT '[]';  -- JSON: [[player, what they played as], ...]
CREATE INDEX matches_picked ON matches (server_id, ladder, number)
    WHERE picks != '[]' AND status != 'void';

-- A pick that was renamed, or joined to another. Matches keep the old name.
CREATE TABLE pick_names (
    server_id INTEGER NOT NULL,
    ladder    INTEGER NOT NULL,
    old       TEXT NOT NULL,
    name      TEXT NOT NULL,
    PRIMARY KEY (server_id, ladder, old),
    FOREIGN KEY (server_id, ladder) REFERENCES ladders
) STRICT, WITHOUT ROWID;


-- == Agreed games ==

ALTER TABLE fixtures ADD COLUMN agreed TEXT NOT NULL DEFAULT '[]';  -- JSON: who accepted or joined it
ALTER TABLE fixtures ADD COLUMN swapped_by INTEGER;
ALTER TABLE fixtures ADD COLUMN called_off_by INTEGER;
ALTER TABLE fixtures ADD COLUMN called_off_at INTEGER;
CREATE INDEX fixtures_called_off ON fixtures (server_id, called_off_at) WHERE called_off_at IS NOT NULL;
UPDATE fixtures SET agreed = joined FROM challenges WHERE fixtures.state = 'open'
    AND (challenges.server_id, challenges.fixture) = (fixtures.server_id, fixtures.id);

ALTER TABLE matches ADD COLUMN stands_unopposed INTEGER NOT NULL DEFAULT 0;  -- it counts instead of expiring


-- == Leagues ==

ALTER TABLE tournaments ADD COLUMN pace TEXT NOT NULL DEFAULT 'automatic';
ALTER TABLE tournaments ADD COLUMN pause TEXT;  -- between two rounds of a Swiss
ALTER TABLE pairings ADD COLUMN skip_points REAL;  -- for a round that its entrant asked to skip
INSERT OR IGNORE INTO timers SELECT server_id, 'tournament-remind', id, 0, 0, 0
    FROM tournaments WHERE state = 'running';

-- Games from before the ladder, which an adjustment gives.
ALTER TABLE steps ADD COLUMN prior_games INTEGER NOT NULL DEFAULT 0;


-- The player's count of games after their latest match of more than two sides.
ALTER TABLE steps ADD COLUMN last_free_for_all INTEGER NOT NULL DEFAULT 0;
UPDATE steps SET last_free_for_all = found.latest FROM (
    SELECT steps.server_id, steps.ladder, player, steps.at, steps.seq,
        max(iif(json_array_length(sides) > 2, games, 0)) OVER (
            PARTITION BY steps.server_id, steps.ladder, player ORDER BY steps.at, steps.seq
        ) AS latest
    FROM steps LEFT JOIN matches ON (matches.server_id, number) = (steps.server_id, steps."match")
) AS found
WHERE found.latest AND (steps.server_id, steps.ladder, steps.player, steps.at, steps.seq)
    = (found.server_id, found.ladder, found.player, found.at, found.seq);
