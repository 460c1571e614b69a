-- == Timers and posted cards ==

-- Work that is due at a time, for any feature.
CREATE TABLE timers (
    server_id INTEGER NOT NULL REFERENCES servers,
    kind      TEXT NOT NULL,
    subject   INTEGER NOT NULL,  -- what it is about, such as a night's id
    due       INTEGER NOT NULL,
    changes   INTEGER NOT NULL,  -- how often it was set, to tell whether it was while it ran
    failures  INTEGER NOT NULL,
    PRIMARY KEY (server_id, kind, subject)
) STRICT, WITHOUT ROWID;
CREATE INDEX timers_due ON timers (due);
INSERT INTO timers SELECT server_id, 'refresh', 0, due, changes, failures FROM refreshes;
DROP TABLE refreshes;

-- Messages that are drawn again when what they show has changed.
CREATE TABLE cards (
    server_id INTEGER NOT NULL REFERENCES servers,
    message   INTEGER NOT NULL,
    channel   INTEGER NOT NULL,
    kind      TEXT NOT NULL,
    subject   INTEGER NOT NULL,  -- what it shows, such as a match's number
    part      INTEGER NOT NULL,  -- and which part of that, such as a page
    shown     TEXT NOT NULL,     -- a digest of what was drawn
    stale     INTEGER NOT NULL,
    PRIMARY KEY (server_id, message)
) STRICT, WITHOUT ROWID;
CREATE INDEX cards_by_subject ON cards (server_id, kind, subject);
CREATE INDEX cards_stale ON cards (server_id, message) WHERE stale;


-- == Matches ==

ALTER TABLE matches ADD COLUMN channel INTEGER;  -- in which it was reported
ALTER TABLE matches ADD COLUMN needs_scorekeeper INTEGER NOT NULL DEFAULT 0;  -- to confirm it
ALTER TABLE matches ADD COLUMN series INTEGER;  -- the first of the games reported with it
ALTER TABLE matches ADD COLUMN points TEXT NOT NULL DEFAULT '[]';  -- JSON: each side's score
ALTER TABLE ladders ADD COLUMN best TEXT;  -- which score wins: 'highest' or 'lowest'
CREATE INDEX matches_by_report_time ON matches (server_id, reported_at) WHERE reporter IS NOT NULL;

-- A co-operative play has one side, and is in no ladder's log.
ALTER TABLE matches ADD COLUMN coop TEXT;  -- 'won' or 'lost'
CREATE INDEX matches_coop ON matches (server_id, at, seq, ladder, sides, coop, status)
    WHERE status = 'counted' AND coop IS NOT NULL;
DROP INDEX matches_log;
CREATE INDEX matches_log ON matches (server_id, ladder, at, seq, sides, status, coop)
    WHERE status = 'counted' AND coop IS NULL;

-- Says that a match has no time of day, where its time alone no longer shows that.
ALTER TABLE matches ADD COLUMN day_only INTEGER NOT NULL DEFAULT 0;

-- Format 1 left a match that has only a day at that day's end in UTC when its server chose a zone.
INSERT INTO timers SELECT server_id, 'days-left-in-utc', 0, 0, 0, 0 FROM servers
    WHERE timezone != 'UTC'
    AND server_id IN (SELECT server_id FROM matches WHERE at % 86400 = 86399);

-- For the high scores of a period.
CREATE INDEX matches_scored ON matches (server_id, ladder, at, seq, points, sides, status)
    WHERE status = 'counted' AND points != '[]';


-- == Ladders ==

-- Ladder 0 is the overall one. It has events of its own, and the other ladders' matches.
ALTER TABLE ladders ADD COLUMN left_out INTEGER NOT NULL DEFAULT 0;  -- of the overall ladder
ALTER TABLE ladders ADD COLUMN merged_into INTEGER;  -- the ladder that its name now means
CREATE INDEX ladders_left_out ON ladders (server_id, id) WHERE left_out;
CREATE INDEX ladders_by_name ON ladders (server_id, name COLLATE NOCASE);
CREATE INDEX matches_overall ON matches (server_id, at, seq, ladder, sides, status, coop)
    WHERE status = 'counted' AND coop IS NULL;

ALTER TABLE matches ADD COLUMN merged_from INTEGER;  -- its ladder, before that was merged

-- Caches of the log: how many matches count, and when the last was played.
ALTER TABLE ladders ADD COLUMN games INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ladders ADD COLUMN last_game INTEGER;
UPDATE ladders SET (games, last_game) = (
    SELECT count(*), max(at) FROM matches INDEXED BY matches_log
    WHERE server_id = ladders.server_id AND ladder = ladders.id AND status = 'counted' AND coop IS NULL
);
CREATE INDEX ladders_by_games ON ladders (server_id, games DESC, id);
CREATE INDEX ladders_by_last_game ON ladders (server_id, last_game DESC, id);

-- On the overall ladder, those with few games follow the rest.
ALTER TABLE standings ADD COLUMN listed_last INTEGER NOT NULL DEFAULT 0;
DROP INDEX standings_ranked;
CREATE INDEX standings_ranked
    ON standings (server_id, ladder, listed_last, rating DESC, player, last_played);
CREATE INDEX standings_by_player ON standings (server_id, player, last_played);

-- Whether the tier's role may be given although the bot can't view every channel.
ALTER TABLE tiers ADD COLUMN vouched INTEGER NOT NULL DEFAULT 0;

-- A server's web pages are served only while it has a row here.
CREATE TABLE web_links (
    server_id INTEGER PRIMARY KEY REFERENCES servers,
    secret    TEXT NOT NULL  -- the key in the link
) STRICT;


-- == Players ==

-- Who a forgotten member was, for as long as the limits on reporting need to know.
CREATE TABLE traces (
    server_id  INTEGER NOT NULL REFERENCES servers,
    account    INTEGER NOT NULL,  -- a digest of the Discord id
    player     INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (server_id, account, player)
) STRICT, WITHOUT ROWID;


-- == Imports ==

ALTER TABLE imports ADD COLUMN name TEXT NOT NULL DEFAULT '';  -- the file's
ALTER TABLE imports ADD COLUMN file INTEGER;   -- a digest of it; NULL from format 1
ALTER TABLE imports ADD COLUMN timezone TEXT;  -- in which its times of day were read
ALTER TABLE imports ADD COLUMN sheet INTEGER;  -- the first import of the sheet that it continues
ALTER TABLE imports ADD COLUMN linked TEXT NOT NULL DEFAULT '[]';  -- JSON: guests tied to members
ALTER TABLE imports ADD COLUMN seeds TEXT NOT NULL DEFAULT '[]';   -- JSON: a roster's events
UPDATE imports SET timezone = (SELECT timezone FROM servers WHERE server_id = imports.server_id);

-- What an earlier match was before an import touched it, for that import's undo.
CREATE TABLE revisions (
    server_id INTEGER NOT NULL REFERENCES servers,
    number    INTEGER NOT NULL,  -- the import's
    match     INTEGER NOT NULL,
    source    INTEGER,
    seq       INTEGER NOT NULL,
    note      INTEGER,           -- the note that holds its result, if that changed
    PRIMARY KEY (server_id, number, match)
) STRICT, WITHOUT ROWID;


-- == Arranged games ==

-- A game, or a series, that is agreed before it is played.
CREATE TABLE fixtures (
    server_id  INTEGER NOT NULL,
    id         INTEGER NOT NULL,
    ladder     INTEGER NOT NULL,
    sides      TEXT NOT NULL,     -- JSON: the players of each
    origin     TEXT NOT NULL,     -- the kind of thing that made it, such as 'night'
    owner      INTEGER NOT NULL,  -- that thing's id
    slot       INTEGER NOT NULL,  -- its place there, such as a table's number
    label      TEXT NOT NULL,
    best_of    INTEGER NOT NULL,
    channel    INTEGER NOT NULL,
    made_at    INTEGER NOT NULL,
    called_off INTEGER NOT NULL,
    state      TEXT NOT NULL,     -- follows from its matches; 'reported' until they all count
    taps       TEXT NOT NULL,     -- JSON: a finishing order that is half entered
    PRIMARY KEY (server_id, id),
    FOREIGN KEY (server_id, ladder) REFERENCES ladders
) STRICT, WITHOUT ROWID;
CREATE INDEX fixtures_by_origin ON fixtures (server_id, origin, owner);

-- A seat in a fixture that is open, for finding it by player.
CREATE TABLE bookings (
    server_id INTEGER NOT NULL REFERENCES servers,
    player    INTEGER NOT NULL,
    fixture   INTEGER NOT NULL,
    PRIMARY KEY (server_id, player, fixture)
) STRICT, WITHOUT ROWID;

ALTER TABLE matches ADD COLUMN fixture INTEGER;
CREATE INDEX matches_by_fixture ON matches (server_id, fixture) WHERE fixture IS NOT NULL;

-- A night's tables are fixtures now, so one that is open ends here. Its matches stay.
UPDATE nights SET closes_at = NULL;
ALTER TABLE nights DROP COLUMN room;
ALTER TABLE nights DROP COLUMN message;
ALTER TABLE nights ADD COLUMN team_size INTEGER NOT NULL DEFAULT 1;  -- 0 for a free-for-all
ALTER TABLE nights ADD COLUMN tables INTEGER NOT NULL DEFAULT 1;
ALTER TABLE nights ADD COLUMN attendees TEXT NOT NULL DEFAULT '[]';  -- JSON

-- A request for a game, which gathers players until it becomes a fixture.
CREATE TABLE challenges (
    server_id INTEGER NOT NULL,
    id        INTEGER NOT NULL,
    ladder    INTEGER NOT NULL,
    channel   INTEGER NOT NULL,
    team_size INTEGER NOT NULL,  -- 0 for a free-for-all
    best_of   INTEGER NOT NULL,
    starter   INTEGER NOT NULL,
    joined    TEXT NOT NULL,     -- JSON: the players who are in
    awaited   INTEGER,           -- the opponent, until they accept; NULL in an open call
    closes_at INTEGER NOT NULL,
    rival     INTEGER,           -- the opponent, once they have, who is kept off the starter's team
    state     TEXT NOT NULL,
    fixture   INTEGER,
    PRIMARY KEY (server_id, id),
    FOREIGN KEY (server_id, ladder) REFERENCES ladders
) STRICT, WITHOUT ROWID;
CREATE INDEX challenges_open ON challenges (server_id, id) WHERE state = 'open';

-- When one player last asked another for a game, and got none.
CREATE TABLE pings (
    server_id INTEGER NOT NULL REFERENCES servers,
    receiver  INTEGER NOT NULL,
    sender    INTEGER NOT NULL,
    times     TEXT NOT NULL,  -- JSON
    PRIMARY KEY (server_id, receiver, sender)
) STRICT, WITHOUT ROWID;

CREATE TABLE tournaments (
    server_id   INTEGER NOT NULL,
    id          INTEGER NOT NULL,
    name        TEXT NOT NULL,
    folded      TEXT NOT NULL,
    format      TEXT NOT NULL,
    ladder      INTEGER NOT NULL,
    channel     INTEGER NOT NULL,
    creator     INTEGER NOT NULL,
    created_at  INTEGER NOT NULL,
    rounds      INTEGER NOT NULL,  -- of a Swiss, or the cycles of a round robin; 0 until decided
    team_size   INTEGER NOT NULL,
    best_of     INTEGER NOT NULL,
    state       TEXT NOT NULL,     -- 'finished' follows from the matches; 'ended' is by hand
    entrants    TEXT NOT NULL,     -- JSON: as they came, and from the start by seed
    joined      TEXT NOT NULL,     -- JSON: the players who pressed Join themselves
    started_at  INTEGER,
    ended_at    INTEGER,
    has_run_out INTEGER NOT NULL,  -- a Swiss had no legal pairing for its next round
    winners     TEXT NOT NULL,     -- JSON: their players. It follows from the matches
    merged_from INTEGER,           -- its ladder, before that was merged
    PRIMARY KEY (server_id, id),
    FOREIGN KEY (server_id, ladder) REFERENCES ladders
) STRICT, WITHOUT ROWID;
CREATE INDEX tournaments_open ON tournaments (server_id)
    WHERE state = 'signing-up' OR state = 'running';

-- Two entrants who are to meet. A bracket keeps those that a correction has led away from, so
-- that undoing it brings their games back.
CREATE TABLE pairings (
    server_id    INTEGER NOT NULL,
    tournament   INTEGER NOT NULL,
    slot         INTEGER NOT NULL,  -- a place in the bracket, or else a running number
    first        INTEGER NOT NULL,  -- a seed, who has White
    second       INTEGER NOT NULL,  -- 0 for a Swiss's bye
    stage        INTEGER NOT NULL,  -- its round
    fixture      INTEGER,
    forfeited    TEXT NOT NULL,     -- JSON: the seeds who lose it without a game
    is_walkover  INTEGER NOT NULL,  -- because they withdrew
    is_announced INTEGER NOT NULL,
    PRIMARY KEY (server_id, tournament, slot, first, second),
    FOREIGN KEY (server_id, tournament) REFERENCES tournaments
) STRICT, WITHOUT ROWID;
