-- A row's data column is the JSON of its league type. The other columns are what the
-- database itself must search or keep unique, and the fields that the JSON leaves out.
-- Times are microseconds since 1970, with 0 for none.

CREATE TABLE leagues (
    id       {serial},
    version  BIGINT  NOT NULL,
    logged   BIGINT  NOT NULL,
    server   TEXT    NOT NULL,
    channel  TEXT    NOT NULL,
    private  BOOLEAN NOT NULL,
    creator  TEXT    NOT NULL,
    name     TEXT    NOT NULL,
    finished BIGINT  NOT NULL,
    due      BIGINT  NOT NULL,
    data     TEXT    NOT NULL
);
CREATE INDEX leagues_by_server ON leagues (server, id);
CREATE INDEX leagues_by_due ON leagues (due, id) WHERE due <> 0;
CREATE UNIQUE INDEX one_league_per_channel ON leagues (server, channel) WHERE finished = 0;

CREATE TABLE phases (
    league_id BIGINT NOT NULL REFERENCES leagues ON DELETE CASCADE,
    id        BIGINT NOT NULL,
    data      TEXT   NOT NULL,
    PRIMARY KEY (league_id, id)
) {clustered};

CREATE TABLE entrants (
    league_id  BIGINT  NOT NULL REFERENCES leagues ON DELETE CASCADE,
    id         BIGINT  NOT NULL,
    account    TEXT    NOT NULL,
    played     BOOLEAN NOT NULL, -- set at the finish
    final_rank BIGINT  NOT NULL,
    badge      TEXT    NOT NULL,
    data       TEXT    NOT NULL,
    PRIMARY KEY (league_id, id)
) {clustered};
CREATE INDEX seasons_by_account ON entrants (account) WHERE played;

CREATE TABLE rounds (
    league_id BIGINT NOT NULL REFERENCES leagues ON DELETE CASCADE,
    id        BIGINT NOT NULL,
    data      TEXT   NOT NULL,
    PRIMARY KEY (league_id, id)
) {clustered};

CREATE TABLE tables (
    league_id BIGINT NOT NULL REFERENCES leagues ON DELETE CASCADE,
    id        BIGINT NOT NULL,
    seating   TEXT   NOT NULL, -- changes whenever the table's rows in seats must
    thread    TEXT   NOT NULL,
    data      TEXT   NOT NULL,
    PRIMARY KEY (league_id, id)
) {clustered};

CREATE TABLE seats (
    league_id BIGINT NOT NULL REFERENCES leagues ON DELETE CASCADE,
    table_id  BIGINT NOT NULL,
    entrant   BIGINT NOT NULL,
    round     BIGINT NOT NULL,
    PRIMARY KEY (league_id, table_id, entrant)
) {clustered};
CREATE UNIQUE INDEX one_seat_per_round ON seats (league_id, round, entrant) WHERE round <> 0;

CREATE TABLE reports (
    league_id BIGINT NOT NULL REFERENCES leagues ON DELETE CASCADE,
    id        BIGINT NOT NULL,
    table_id  BIGINT NOT NULL,
    data      TEXT   NOT NULL,
    PRIMARY KEY (league_id, id)
) {clustered};

CREATE TABLE log_entries (
    league_id BIGINT NOT NULL REFERENCES leagues ON DELETE CASCADE,
    id        BIGINT NOT NULL, -- counts from 1 to leagues.logged
    data      TEXT   NOT NULL,
    PRIMARY KEY (league_id, id)
) {clustered};

CREATE TABLE posts (
    id         {serial},
    league_id  BIGINT  NOT NULL REFERENCES leagues ON DELETE CASCADE,
    created    BIGINT  NOT NULL,
    part       BIGINT  NOT NULL DEFAULT 0,
    attempts   BIGINT  NOT NULL DEFAULT 0,
    uncertain  BOOLEAN NOT NULL DEFAULT FALSE,
    wording    TEXT    NOT NULL DEFAULT '',
    not_before BIGINT  NOT NULL DEFAULT 0,
    parked     TEXT    NOT NULL DEFAULT '',
    data       TEXT    NOT NULL
);
CREATE INDEX posts_by_league ON posts (league_id, id);

CREATE TABLE messages (
    league_id BIGINT NOT NULL REFERENCES leagues ON DELETE CASCADE,
    subject   TEXT   NOT NULL,
    part      BIGINT NOT NULL,
    channel   TEXT   NOT NULL,
    id        TEXT   NOT NULL,
    PRIMARY KEY (league_id, subject, part)
) {clustered};

CREATE TABLE requests (
    id   TEXT   PRIMARY KEY,
    made BIGINT NOT NULL
) {clustered};
CREATE INDEX requests_by_age ON requests (made);

CREATE TABLE zones (
    server  TEXT NOT NULL,
    account TEXT NOT NULL,
    zone    TEXT NOT NULL,
    PRIMARY KEY (server, account)
) {clustered};

-- Commands that wait for a button press.
CREATE TABLE drafts (
    id   TEXT   PRIMARY KEY,
    made BIGINT NOT NULL,
    data TEXT   NOT NULL
) {clustered};
