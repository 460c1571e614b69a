-- Every key starts with the server, and ids count from 1 within it: no query can stray into
-- another server, and a server's rows move to another database unchanged.
-- Times are UTC seconds. People are named by player id alone, so forgetting one is one row.

CREATE TABLE servers (
    server_id        INTEGER PRIMARY KEY,
    version          INTEGER NOT NULL,  -- counts commits, so a plan can tell that it is stale
    last_seq         INTEGER NOT NULL,  -- orders log entries that share a time
    rules            TEXT NOT NULL,     -- JSON: what new ladders start with
    timezone         TEXT NOT NULL,
    scorekeeper_role INTEGER,
    confirmation     TEXT CHECK (confirmation IN ('trust', 'opponent')),
    default_ladder   INTEGER,
    inactive_days    INTEGER NOT NULL,
    removed_at       INTEGER
) STRICT;

CREATE TABLE ladders (
    server_id INTEGER NOT NULL REFERENCES servers,
    id        INTEGER NOT NULL,
    name      TEXT NOT NULL,
    archived  INTEGER NOT NULL,
    overrides TEXT NOT NULL,     -- JSON: the rules that the server's settings don't reach
    edition   INTEGER NOT NULL,  -- drawn anew when the past changes, which outdates a forecast
    PRIMARY KEY (server_id, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE channel_defaults (
    server_id INTEGER NOT NULL,
    channel   INTEGER NOT NULL,
    ladder    INTEGER NOT NULL,
    PRIMARY KEY (server_id, channel),
    FOREIGN KEY (server_id, ladder) REFERENCES ladders
) STRICT, WITHOUT ROWID;

CREATE TABLE players (
    server_id   INTEGER NOT NULL REFERENCES servers,
    id          INTEGER NOT NULL,
    name        TEXT NOT NULL,
    folded      TEXT NOT NULL,
    first_name  TEXT,     -- a guest's first folded name, which an imported sheet still uses
    discord_id  INTEGER,  -- NULL for a guest
    merged_into INTEGER,  -- an alias: matches keep this id, so a merge can be taken back
    renamed     INTEGER NOT NULL,
    hidden      INTEGER NOT NULL,
    forgotten   INTEGER NOT NULL,
    PRIMARY KEY (server_id, id)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX players_by_member ON players (server_id, discord_id);
CREATE INDEX players_by_name ON players (server_id, folded);
CREATE INDEX players_merged ON players (server_id, merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX players_hidden ON players (server_id, id) WHERE hidden;

-- By Discord id, so that a block outlasts /privacy forget.
CREATE TABLE blocks (
    server_id  INTEGER NOT NULL REFERENCES servers,
    discord_id INTEGER NOT NULL,
    PRIMARY KEY (server_id, discord_id)
) STRICT, WITHOUT ROWID;

-- The log is matches and events, ordered by (at, seq).
CREATE TABLE matches (
    server_id     INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    ladder        INTEGER NOT NULL,
    at            INTEGER NOT NULL,
    seq           INTEGER NOT NULL,
    sides         TEXT NOT NULL,  -- JSON: [[place, [player, ...]], ...], best first
    status        TEXT NOT NULL CHECK (
        status = 'counted' OR status = 'pending' OR status = 'disputed' OR status = 'void'
    ),
    score         TEXT,
    reporter      INTEGER,        -- NULL for an imported match
    reported_at   INTEGER NOT NULL,
    accepted_at   INTEGER,        -- when it first counted
    disputers     TEXT NOT NULL,  -- JSON
    is_final      INTEGER NOT NULL,
    interaction   INTEGER,
    night         INTEGER,
    source        INTEGER,        -- digest of the imported row, so that it is imported once
    source_ladder INTEGER,
    PRIMARY KEY (server_id, number),
    FOREIGN KEY (server_id, ladder) REFERENCES ladders
) STRICT, WITHOUT ROWID;
-- Holds all that a replay reads.
CREATE INDEX matches_log ON matches (server_id, ladder, at, seq, sides, status)
    WHERE status = 'counted';
CREATE INDEX matches_waiting ON matches (server_id, number)
    WHERE status = 'pending' OR status = 'disputed';
CREATE INDEX matches_by_reporter ON matches (server_id, reporter, reported_at)
    WHERE reporter IS NOT NULL;
CREATE INDEX matches_by_result ON matches (server_id, sides, reported_at)
    WHERE reporter IS NOT NULL;
CREATE INDEX matches_by_night ON matches (server_id, night) WHERE night IS NOT NULL;

CREATE TABLE events (
    server_id  INTEGER NOT NULL,
    seq        INTEGER NOT NULL,
    ladder     INTEGER NOT NULL,
    at         INTEGER NOT NULL,
    change     TEXT NOT NULL,  -- JSON: a rule, junior mark, adjustment or season start
    author     INTEGER,
    entered_at INTEGER NOT NULL,
    void       INTEGER NOT NULL,
    kind       TEXT GENERATED ALWAYS AS (json_extract(change, '$.type')),
    PRIMARY KEY (server_id, seq),
    FOREIGN KEY (server_id, ladder) REFERENCES ladders
) STRICT, WITHOUT ROWID;
CREATE INDEX events_log ON events (server_id, ladder, kind, at, seq);

-- What happened to a match after it was reported.
CREATE TABLE notes (
    server_id INTEGER NOT NULL,
    match     INTEGER NOT NULL,
    seq       INTEGER NOT NULL,
    at        INTEGER NOT NULL,
    author    INTEGER,
    action    TEXT NOT NULL,
    previous  TEXT NOT NULL,  -- JSON: the match before an edit, or null
    PRIMARY KEY (server_id, match, seq),
    FOREIGN KEY (server_id, match) REFERENCES matches
) STRICT, WITHOUT ROWID;

CREATE TABLE imports (
    server_id   INTEGER NOT NULL REFERENCES servers,
    id          INTEGER NOT NULL,
    at          INTEGER NOT NULL,
    author      INTEGER,
    first_match INTEGER NOT NULL,
    last_match  INTEGER NOT NULL,
    new_ladders TEXT NOT NULL,  -- JSON
    is_archive  INTEGER NOT NULL,
    undone      INTEGER NOT NULL,
    PRIMARY KEY (server_id, id)
) STRICT, WITHOUT ROWID;

-- steps and standings are caches of the log. A step is a player's whole state after an entry,
-- so a replay can start anywhere, and a past season's table is a lookup.
CREATE TABLE steps (
    server_id   INTEGER NOT NULL,
    ladder      INTEGER NOT NULL,
    player      INTEGER NOT NULL,
    at          INTEGER NOT NULL,
    seq         INTEGER NOT NULL,
    rating      REAL NOT NULL,
    peak        REAL NOT NULL,
    games       INTEGER NOT NULL,
    wins        INTEGER NOT NULL,
    draws       INTEGER NOT NULL,
    losses      INTEGER NOT NULL,
    last_played INTEGER NOT NULL,
    deviation   REAL NOT NULL,
    volatility  REAL NOT NULL,
    match       INTEGER NOT NULL,
    before      REAL NOT NULL,
    expected    REAL NOT NULL,
    score       REAL NOT NULL,
    k           REAL NOT NULL,
    PRIMARY KEY (server_id, ladder, player, at, seq)
) STRICT, WITHOUT ROWID;

-- Each player's latest step, in rating order.
CREATE TABLE standings (
    server_id   INTEGER NOT NULL,
    ladder      INTEGER NOT NULL,
    player      INTEGER NOT NULL,
    at          INTEGER NOT NULL,
    seq         INTEGER NOT NULL,
    rating      REAL NOT NULL,
    last_played INTEGER NOT NULL,
    PRIMARY KEY (server_id, ladder, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings_ranked ON standings (server_id, ladder, rating DESC, player, last_played);
CREATE INDEX standings_by_activity ON standings (server_id, ladder, last_played);

CREATE TABLE tiers (
    server_id INTEGER NOT NULL,
    ladder    INTEGER NOT NULL,
    name      TEXT NOT NULL,
    threshold INTEGER NOT NULL,
    permanent INTEGER NOT NULL,
    role      INTEGER,
    PRIMARY KEY (server_id, ladder, name),
    FOREIGN KEY (server_id, ladder) REFERENCES ladders
) STRICT, WITHOUT ROWID;

-- Without the members intent, this is the only record of which roles the bot gave.
CREATE TABLE grants (
    server_id  INTEGER NOT NULL REFERENCES servers,
    discord_id INTEGER NOT NULL,
    role       INTEGER NOT NULL,
    state      TEXT NOT NULL CHECK (state IN ('giving', 'given', 'theirs', 'absent', 'refused')),
    checked_at INTEGER NOT NULL,
    PRIMARY KEY (server_id, discord_id, role)
) STRICT, WITHOUT ROWID;

CREATE TABLE boards (
    server_id INTEGER NOT NULL,
    channel   INTEGER NOT NULL,
    ladder    INTEGER NOT NULL,
    message   INTEGER NOT NULL,
    shown     TEXT NOT NULL,  -- digest of the card, to spare edits that change nothing
    paused    INTEGER NOT NULL,
    PRIMARY KEY (server_id, channel, ladder),
    FOREIGN KEY (server_id, ladder) REFERENCES ladders
) STRICT, WITHOUT ROWID;

-- A server whose boards and roles are behind its ratings.
CREATE TABLE refreshes (
    server_id INTEGER PRIMARY KEY REFERENCES servers,
    due       INTEGER NOT NULL,
    changes   INTEGER NOT NULL,
    failures  INTEGER NOT NULL
) STRICT;

CREATE TABLE nights (
    server_id INTEGER NOT NULL,
    id        INTEGER NOT NULL,
    channel   INTEGER NOT NULL,
    ladder    INTEGER NOT NULL,
    starter   INTEGER NOT NULL,
    closes_at INTEGER,        -- NULL once it has ended
    room      TEXT NOT NULL,  -- JSON: who is there, and at which table
    message   INTEGER,
    PRIMARY KEY (server_id, id),
    FOREIGN KEY (server_id, ladder) REFERENCES ladders
) STRICT, WITHOUT ROWID;
CREATE INDEX nights_open ON nights (closes_at) WHERE closes_at IS NOT NULL;

-- A preview, question or form that waits for its author's next tap.
CREATE TABLE drafts (
    server_id  INTEGER NOT NULL REFERENCES servers,
    id         INTEGER NOT NULL,
    author     INTEGER NOT NULL,  -- a Discord id: asking makes no player
    expires_at INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    stamp      TEXT NOT NULL,     -- digest of what the preview showed
    payload    BLOB NOT NULL,
    PRIMARY KEY (server_id, id)
) STRICT;
