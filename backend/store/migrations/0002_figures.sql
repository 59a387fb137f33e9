-- +goose Up
-- What the charts need of each ticket that has ended, derived from its history. Times are in milliseconds.
CREATE TABLE figures (
    ticket_id  INTEGER PRIMARY KEY REFERENCES tickets ON DELETE CASCADE,
    project_id INTEGER NOT NULL,
    ended      INTEGER NOT NULL,
    cancelled  INTEGER NOT NULL,
    lead       INTEGER NOT NULL,
    waited     INTEGER NOT NULL,
    cost_usd   REAL    NOT NULL,
    seats      TEXT    NOT NULL
);
