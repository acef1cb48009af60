-- These renames also stop a node of format 1 that is still running: it can neither beat nor save
-- a room, so it turns unready and changes nothing that it does not understand.
ALTER TABLE heartbeat RENAME COLUMN beat_at_unix_ms TO unix_ms;
ALTER TABLE rooms RENAME COLUMN shelf TO listing;
-- A hash of `record`, which a save must name. A room from format 1 keeps its version until then.
ALTER TABLE rooms RENAME COLUMN version TO stamp;

-- Word to a player, kept for long enough for every node to have read it.
-- Sending the same again reuses its row, so a busy game cannot fill the table.
CREATE TABLE letters (
    player TEXT NOT NULL,
    letter TEXT NOT NULL,
    sent_at_unix_ms BIGINT NOT NULL,
    times_sent BIGINT NOT NULL,
    PRIMARY KEY (player, letter)
);
CREATE INDEX letters_sent ON letters (sent_at_unix_ms);

DROP INDEX players_changed;
ALTER TABLE players DROP COLUMN changed_at;

-- Totals of listed games alone, which are all that other people can see.
ALTER TABLE players ADD COLUMN listed_wins BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN listed_draws BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN listed_losses BIGINT NOT NULL DEFAULT 0;
WITH games AS (
    SELECT x_player, o_player,
        CASE WHEN record LIKE '%"ending":{"won":["x"%' THEN 1 ELSE 0 END AS x_won,
        CASE WHEN record LIKE '%"ending":{"won":["o"%' THEN 1 ELSE 0 END AS o_won
    FROM rooms WHERE listing = '*' AND stage = 2
        AND record NOT LIKE '%"mode":"oneself"%' AND record NOT LIKE '%"ending":"lapsed"%'
), sides AS (
    SELECT x_player AS player, x_won AS won, o_won AS lost FROM games
    UNION ALL SELECT o_player, o_won, x_won FROM games
), totals AS (
    SELECT player, sum(won) AS won, sum(lost) AS lost, count(*) AS played FROM sides GROUP BY player
)
UPDATE players SET listed_wins = won, listed_losses = lost, listed_draws = played - won - lost
FROM totals WHERE player = id;

-- `opponents` is JSON. `is_provisional` now only follows `established_until`, for the indexes.
ALTER TABLE ratings ADD COLUMN played_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN established_until BIGINT NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN opponents TEXT NOT NULL DEFAULT '[]';
UPDATE ratings SET played_at = (SELECT unix_ms - downtime_ms FROM heartbeat);
UPDATE ratings SET established_until = played_at + 7776000000 WHERE is_provisional = 0; -- 90 days
CREATE INDEX ratings_to_lapse ON ratings (established_until) WHERE is_provisional = 0;

-- Whether a clock or a short countdown runs in the room. While none does, the heartbeat is slow.
ALTER TABLE rooms ADD COLUMN is_ticking BIGINT NOT NULL DEFAULT 0;
UPDATE rooms SET is_ticking = 1 WHERE stage = 1 AND record LIKE '%"vigil"%';
CREATE INDEX rooms_ticking ON rooms (seq) WHERE is_ticking = 1;
ALTER TABLE heartbeat ADD COLUMN slow_save_ms BIGINT NOT NULL DEFAULT 0;

CREATE INDEX listed_of_x ON rooms (x_player, seq) WHERE x_player IS NOT NULL AND listing = '*';
CREATE INDEX listed_of_o ON rooms (o_player, seq) WHERE o_player IS NOT NULL AND listing = '*';
DROP INDEX standings_of_group;
CREATE INDEX standings_in_order ON standings (group_code, (2 * wins + draws) DESC, losses, player);

-- In a listed room that is not over, `listing` and `stage` repeat the room's, and `player` and
-- `origin` are those of someone at the board. `crowd` is higher the more that they already had here.
DROP TABLE presence;
CREATE TABLE presence (
    room TEXT NOT NULL,
    node TEXT NOT NULL,
    x BIGINT NOT NULL,
    o BIGINT NOT NULL,
    spectators BIGINT NOT NULL,
    listing TEXT,
    stage BIGINT,
    player TEXT,
    origin BIGINT,
    crowd BIGINT,
    entered_at BIGINT,
    PRIMARY KEY (room, node)
);
CREATE INDEX presence_on_node ON presence (node);
CREATE INDEX attended ON presence (listing, stage, crowd, entered_at DESC) WHERE player IS NOT NULL;
CREATE INDEX attended_by_player ON presence (player, listing) WHERE player IS NOT NULL;
CREATE INDEX attended_by_origin ON presence (origin, listing) WHERE origin IS NOT NULL;
CREATE INDEX watched ON presence (listing, stage, spectators) WHERE spectators > 0;

-- An untimed seek has 0 for its times. `room` is set by the pairing, and the row goes once its node
-- has told the player. `crowd` is how many seeks its origin already had in the listing.
DROP TABLE seeks;
CREATE TABLE seeks (
    id TEXT PRIMARY KEY,
    node TEXT NOT NULL,
    player TEXT NOT NULL,
    listing TEXT NOT NULL,
    variant TEXT NOT NULL,
    initial_ms BIGINT NOT NULL,
    increment_ms BIGINT NOT NULL,
    allows_programs BIGINT NOT NULL,
    made_at BIGINT NOT NULL,
    origin BIGINT NOT NULL,
    crowd BIGINT NOT NULL,
    room TEXT
);
CREATE UNIQUE INDEX one_seek_per_player ON seeks (player) WHERE room IS NULL;
CREATE INDEX seeks_of_player ON seeks (player);
CREATE INDEX seeks_on_node ON seeks (node);
CREATE INDEX seeks_in_pool ON seeks (listing, variant, initial_ms, increment_ms);
CREATE INDEX seeks_by_origin ON seeks (origin, listing);
CREATE INDEX seeks_to_show ON seeks (listing, crowd, made_at) WHERE room IS NULL;
