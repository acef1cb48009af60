-- These renames also stop a node of format 1 that is still running: it can neither beat nor save
-- a room, so it turns unready and changes nothing that it does not understand.
ALTER TABLE heartbeat RENAME COLUMN beat_at_unix_ms TO unix_ms;
ALTER TABLE rooms RENAME COLUMN shelf TO listing;
ALTER TABLE seeks RENAME COLUMN shelf TO listing;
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
