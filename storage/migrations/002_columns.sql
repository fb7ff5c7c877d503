-- A league's facts become columns. Times are microseconds since 1970, with 0 for none.
-- The JSON of format 1 is set aside in format1_rows, which upgrade.go converts and drops.

CREATE TABLE format1_rows (league_id BIGINT, kind TEXT, id BIGINT, data TEXT, thread TEXT);
INSERT INTO format1_rows
          SELECT id, 'league', id, data, '' FROM leagues
UNION ALL SELECT league_id, 'phase', id, data, '' FROM phases
UNION ALL SELECT league_id, 'entrant', id, data, '' FROM entrants
UNION ALL SELECT league_id, 'round', id, data, '' FROM rounds
UNION ALL SELECT league_id, 'table', id, data, thread FROM tables
UNION ALL SELECT league_id, 'report', id, data, '' FROM reports
UNION ALL SELECT league_id, 'log', id, data, '' FROM log_entries;
CREATE INDEX format1_rows_by_league ON format1_rows (league_id, kind, id);
DROP TABLE phases;
DROP TABLE entrants;
DROP TABLE rounds;
DROP TABLE tables;
DROP TABLE seats;
DROP TABLE reports;
DROP TABLE log_entries;
DROP TABLE drafts;

ALTER TABLE leagues DROP COLUMN private;
ALTER TABLE leagues DROP COLUMN data;
ALTER TABLE leagues ADD COLUMN size               BIGINT  NOT NULL DEFAULT 0; -- roughly, in bytes
ALTER TABLE leagues ADD COLUMN seed               BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE leagues ADD COLUMN created            BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE leagues ADD COLUMN zone               TEXT    NOT NULL DEFAULT '';
ALTER TABLE leagues ADD COLUMN pairing_schedule   TEXT    NOT NULL DEFAULT '';
ALTER TABLE leagues ADD COLUMN standings_schedule TEXT    NOT NULL DEFAULT '';
ALTER TABLE leagues ADD COLUMN starts             BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE leagues ADD COLUMN next_pairing       BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE leagues ADD COLUMN next_standings     BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE leagues ADD COLUMN season_began       BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE leagues ADD COLUMN season_ends        BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE leagues ADD COLUMN season_repaid      BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE leagues ADD COLUMN season_told        BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE leagues ADD COLUMN season_over        BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE leagues ADD COLUMN check_in_began     BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE leagues ADD COLUMN check_in_ends      BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE leagues ADD COLUMN check_in_repaid    BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE leagues ADD COLUMN check_in_told      BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE leagues ADD COLUMN check_in_over      BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE leagues ADD COLUMN break_began        BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE leagues ADD COLUMN break_ends         BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE leagues ADD COLUMN break_repaid       BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE leagues ADD COLUMN break_told         BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE leagues ADD COLUMN break_over         BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE leagues ADD COLUMN hold               TEXT    NOT NULL DEFAULT '';
ALTER TABLE leagues ADD COLUMN last_table         BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE leagues ADD COLUMN last_report        BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE leagues ADD COLUMN last_game          BIGINT  NOT NULL DEFAULT 0;
ALTER TABLE leagues ADD COLUMN filed              BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE phases (
    league_id BIGINT  NOT NULL REFERENCES leagues ON DELETE CASCADE,
    id        BIGINT  NOT NULL,
    name      TEXT    NOT NULL,
    settings  TEXT    NOT NULL, -- JSON
    planned   BOOLEAN NOT NULL,
    fresh     BOOLEAN NOT NULL,
    advance   BIGINT  NOT NULL,
    draw      TEXT    NOT NULL, -- JSON
    playoff   TEXT    NOT NULL, -- JSON
    rotations TEXT    NOT NULL, -- JSON
    PRIMARY KEY (league_id, id)
) {clustered};

CREATE TABLE entrants (
    league_id      BIGINT  NOT NULL REFERENCES leagues ON DELETE CASCADE,
    id             BIGINT  NOT NULL,
    account        TEXT    NOT NULL,
    name           TEXT    NOT NULL,
    username       TEXT    NOT NULL,
    unseen         BOOLEAN NOT NULL,
    walk_in        BOOLEAN NOT NULL,
    handle         TEXT    NOT NULL,
    status         TEXT    NOT NULL,
    struck_out     BIGINT  NOT NULL,
    deck           TEXT    NOT NULL,
    next           TEXT    NOT NULL,
    checked_in     BOOLEAN NOT NULL,
    placed         BOOLEAN NOT NULL,
    entered        BIGINT  NOT NULL,
    returned       BIGINT  NOT NULL,
    waiting        BIGINT  NOT NULL,
    queued         BIGINT  NOT NULL,
    adjustments    TEXT    NOT NULL, -- JSON
    mark           TEXT    NOT NULL,
    file_name      TEXT    NOT NULL,
    claim_account  TEXT    NOT NULL,
    claim_name     TEXT    NOT NULL,
    claim_username TEXT    NOT NULL,
    given_rank     BIGINT  NOT NULL,
    given_points   FLOAT   NOT NULL,
    given_wins     BIGINT  NOT NULL,
    given_losses   BIGINT  NOT NULL,
    given_draws    BIGINT  NOT NULL,
    final_rank     BIGINT  NOT NULL,
    badge          TEXT    NOT NULL,
    PRIMARY KEY (league_id, id)
) {clustered};
CREATE INDEX entrants_by_account ON entrants (account);

CREATE TABLE rounds (
    league_id BIGINT  NOT NULL REFERENCES leagues ON DELETE CASCADE,
    id        BIGINT  NOT NULL,
    phase     BIGINT  NOT NULL,
    minutes   BIGINT  NOT NULL,
    paired    BIGINT  NOT NULL,
    deadline  BIGINT  NOT NULL,
    extended  BOOLEAN NOT NULL,
    open      BOOLEAN NOT NULL,
    cards     BOOLEAN NOT NULL,
    closed    BOOLEAN NOT NULL,
    began     BOOLEAN NOT NULL,
    along     BOOLEAN NOT NULL,
    PRIMARY KEY (league_id, id)
) {clustered};

CREATE TABLE tables (
    league_id       BIGINT  NOT NULL REFERENCES leagues ON DELETE CASCADE,
    id              BIGINT  NOT NULL,
    kind            TEXT    NOT NULL,
    phase           BIGINT  NOT NULL,
    round           BIGINT  NOT NULL,
    number          BIGINT  NOT NULL,
    slot            BIGINT  NOT NULL,
    created         BIGINT  NOT NULL,
    deadline_began  BIGINT  NOT NULL,
    deadline_ends   BIGINT  NOT NULL,
    deadline_repaid BIGINT  NOT NULL,
    deadline_told   BOOLEAN NOT NULL,
    deadline_over   BOOLEAN NOT NULL,
    game_draws      BIGINT  NOT NULL,
    forfeit         BOOLEAN NOT NULL,
    basis           TEXT    NOT NULL,
    final           BOOLEAN NOT NULL,
    proceedings     TEXT    NOT NULL, -- JSON
    PRIMARY KEY (league_id, id)
) {clustered};

CREATE TABLE seats (
    league_id BIGINT  NOT NULL REFERENCES leagues ON DELETE CASCADE,
    table_id  BIGINT  NOT NULL,
    seat      BIGINT  NOT NULL, -- counts from 1 around the table
    round     BIGINT  NOT NULL,
    entrant   BIGINT  NOT NULL,
    outcome   TEXT    NOT NULL,
    game_wins BIGINT  NOT NULL,
    place     BIGINT  NOT NULL,
    deck      TEXT    NOT NULL,
    tried     BOOLEAN NOT NULL,
    silence   TEXT    NOT NULL,
    PRIMARY KEY (league_id, table_id, seat)
) {clustered};
CREATE UNIQUE INDEX one_seat_per_round ON seats (league_id, round, entrant) WHERE round <> 0;

CREATE TABLE log_entries (
    league_id BIGINT NOT NULL REFERENCES leagues ON DELETE CASCADE,
    id        BIGINT NOT NULL, -- counts from 1 to leagues.logged
    made      BIGINT NOT NULL,
    account   TEXT   NOT NULL,
    name      TEXT   NOT NULL,
    username  TEXT   NOT NULL,
    text      TEXT   NOT NULL, -- JSON
    PRIMARY KEY (league_id, id)
) {clustered};

ALTER TABLE requests ADD COLUMN league_id BIGINT NOT NULL DEFAULT 0;

-- Commands that wait for a button press.
CREATE TABLE drafts (
    id        TEXT   PRIMARY KEY,
    server    TEXT   NOT NULL,
    account   TEXT   NOT NULL,
    league_id BIGINT NOT NULL, -- or 0
    data      TEXT   NOT NULL,
    made      BIGINT NOT NULL
) {clustered};

-- The last time at which some process could be reached, in one row.
CREATE TABLE pulses (alive BIGINT NOT NULL);
INSERT INTO pulses VALUES (0);

CREATE TABLE outages (
    server TEXT   NOT NULL, -- empty for every server
    began  BIGINT NOT NULL,
    ended  BIGINT NOT NULL  -- 0 while the bot is still out of the server
);
CREATE INDEX outages_by_end ON outages (ended);
CREATE UNIQUE INDEX one_absence_per_server ON outages (server) WHERE ended = 0;

CREATE TABLE format1_posts AS SELECT * FROM posts;
CREATE TABLE format1_messages AS SELECT * FROM messages;
DROP TABLE posts;
DROP TABLE messages;

CREATE TABLE posts (
    id         {serial},
    league_id  BIGINT  NOT NULL REFERENCES leagues ON DELETE CASCADE,
    lane       BIGINT  NOT NULL,
    digest     BIGINT  NOT NULL, -- of data
    created    BIGINT  NOT NULL,
    expires    BIGINT  NOT NULL,
    part       BIGINT  NOT NULL,
    attempts   BIGINT  NOT NULL,
    uncertain  BOOLEAN NOT NULL,
    wording    TEXT    NOT NULL,
    not_before BIGINT  NOT NULL,
    parked     BOOLEAN NOT NULL,
    cause      TEXT    NOT NULL,
    data       TEXT    NOT NULL -- JSON
);
CREATE INDEX posts_by_league ON posts (league_id, id);
CREATE INDEX posts_by_lane ON posts (league_id, lane, id);
CREATE INDEX posts_by_digest ON posts (league_id, digest);
CREATE INDEX posts_tried ON posts (league_id, id) WHERE attempts > 0;

CREATE TABLE messages (
    league_id BIGINT NOT NULL REFERENCES leagues ON DELETE CASCADE,
    id        TEXT   NOT NULL,
    table_id  BIGINT NOT NULL,
    round     BIGINT NOT NULL,
    channel   TEXT   NOT NULL,
    home      TEXT   NOT NULL,
    post_id   BIGINT NOT NULL,
    part      BIGINT NOT NULL,
    wording   TEXT   NOT NULL,
    data      TEXT   NOT NULL, -- JSON of its post
    PRIMARY KEY (league_id, id)
) {clustered};
CREATE INDEX messages_by_topic ON messages (league_id, table_id, round, post_id, part);

CREATE TABLE threads (
    league_id BIGINT  NOT NULL REFERENCES leagues ON DELETE CASCADE,
    id        TEXT    NOT NULL,
    table_id  BIGINT  NOT NULL, -- the table may have gone
    channel   TEXT    NOT NULL,
    open      BOOLEAN NOT NULL,
    roster    TEXT    NOT NULL,
    PRIMARY KEY (league_id, id)
) {clustered};
CREATE INDEX threads_by_table ON threads (league_id, table_id, id);

-- Derived from a finished league, and of use only while the versions and formats agree.
CREATE TABLE recaps (
    league_id BIGINT PRIMARY KEY REFERENCES leagues ON DELETE CASCADE,
    version   BIGINT NOT NULL,
    format    BIGINT NOT NULL,
    data      BYTEA  NOT NULL
);

CREATE TABLE circuits (
    id               {serial},
    server           TEXT   NOT NULL,
    channel          TEXT   NOT NULL,
    name             TEXT   NOT NULL,
    name_key         TEXT   NOT NULL,
    rules            TEXT   NOT NULL, -- JSON
    version          BIGINT NOT NULL,
    post_news        BIGINT NOT NULL,
    post_channel     TEXT   NOT NULL,
    post_message     TEXT   NOT NULL,
    post_wording     TEXT   NOT NULL,
    post_old_channel TEXT   NOT NULL,
    post_old_message TEXT   NOT NULL,
    post_shown       BIGINT NOT NULL,
    post_tried       TEXT   NOT NULL,
    post_attempts    BIGINT NOT NULL,
    post_not_before  BIGINT NOT NULL
);
CREATE UNIQUE INDEX circuits_by_name ON circuits (server, name_key);
CREATE INDEX circuits_stale ON circuits (id) WHERE post_shown <> version;

-- Each league's circuit setting.
CREATE TABLE events (
    league_id  BIGINT PRIMARY KEY REFERENCES leagues ON DELETE CASCADE,
    circuit_id BIGINT NOT NULL REFERENCES circuits ON DELETE CASCADE
) {clustered};
CREATE INDEX events_by_circuit ON events (circuit_id);

-- A circuit's points by hand.
CREATE TABLE awards (
    id         {serial},
    circuit_id BIGINT NOT NULL REFERENCES circuits ON DELETE CASCADE,
    person     TEXT   NOT NULL,
    account    TEXT   NOT NULL,
    name       TEXT   NOT NULL,
    username   TEXT   NOT NULL,
    points     BIGINT NOT NULL, -- in hundredths
    reason     TEXT   NOT NULL
);
CREATE INDEX awards_by_person ON awards (circuit_id, person);

-- The live links. Each is of a league or of a circuit.
CREATE TABLE shares (
    token      TEXT NOT NULL PRIMARY KEY,
    league_id  BIGINT UNIQUE REFERENCES leagues ON DELETE CASCADE,
    circuit_id BIGINT UNIQUE REFERENCES circuits ON DELETE CASCADE
);
