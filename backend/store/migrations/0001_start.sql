-- +goose Up
CREATE TABLE projects (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    key  TEXT NOT NULL UNIQUE,
    data TEXT NOT NULL
);

-- data holds the ticket. The columns before it are derived from it, for the board and the scheduler.
CREATE TABLE tickets (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    project_id   INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    key          TEXT    NOT NULL UNIQUE,
    place        TEXT    NOT NULL,
    rank         INTEGER NOT NULL,
    chip_playing TEXT    NOT NULL,
    chip_paused  TEXT    NOT NULL,
    in_loop      INTEGER NOT NULL,
    archived     INTEGER NOT NULL,
    queue        TEXT    NOT NULL,
    released     INTEGER NOT NULL,
    priority     INTEGER NOT NULL,
    since        INTEGER NOT NULL,
    updated      INTEGER NOT NULL,
    parent       TEXT    NOT NULL,
    has_worktree INTEGER NOT NULL,
    data         TEXT    NOT NULL,
    guidance     TEXT    NOT NULL,
    body         TEXT    NOT NULL,
    spec         TEXT    NOT NULL
);
CREATE INDEX tickets_tally ON tickets (project_id, place, archived, chip_playing, chip_paused, in_loop);
CREATE INDEX tickets_order ON tickets (project_id, place, rank, updated DESC, id DESC, archived, chip_playing, chip_paused, in_loop);
CREATE INDEX tickets_queue ON tickets (queue, priority, since, id, project_id, released);
CREATE INDEX tickets_chip ON tickets (chip_paused, project_id, updated);
CREATE INDEX tickets_left ON tickets (id) WHERE place = 'done' AND has_worktree;
CREATE INDEX tickets_children ON tickets (parent) WHERE parent != '' AND place != 'done';

-- The tickets that a ticket names as blocker or parent.
CREATE TABLE relations (
    ticket_id INTEGER NOT NULL REFERENCES tickets ON DELETE CASCADE,
    other_key TEXT    NOT NULL,
    PRIMARY KEY (ticket_id, other_key)
) WITHOUT ROWID;
CREATE INDEX relations_other ON relations (other_key);

CREATE TABLE artifacts (
    ticket_id INTEGER NOT NULL REFERENCES tickets ON DELETE CASCADE,
    name      TEXT    NOT NULL,
    number    INTEGER NOT NULL,
    inputs    TEXT    NOT NULL,
    hash      TEXT    NOT NULL,
    at        INTEGER NOT NULL,
    body      TEXT    NOT NULL,
    PRIMARY KEY (ticket_id, name, number)
);

CREATE TABLE runs (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    ticket_id INTEGER NOT NULL REFERENCES tickets ON DELETE CASCADE,
    data      TEXT    NOT NULL
);
CREATE INDEX runs_ticket ON runs (ticket_id);

CREATE TABLE events (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    ticket_id INTEGER NOT NULL REFERENCES tickets ON DELETE CASCADE,
    kind      TEXT    NOT NULL,
    at        INTEGER NOT NULL,
    data      TEXT    NOT NULL
);
CREATE INDEX events_ticket ON events (ticket_id);
CREATE INDEX events_news ON events (at) WHERE kind IN ('stop', 'finished');

-- Spending has no foreign key, so that deleting tickets does not lower a day's total.
CREATE TABLE spending (
    day           TEXT    NOT NULL,
    project_id    INTEGER NOT NULL,
    tokens        INTEGER NOT NULL,
    cached_tokens INTEGER NOT NULL,
    cost_usd      REAL    NOT NULL,
    PRIMARY KEY (day, project_id)
) WITHOUT ROWID;

CREATE TABLE memories (
    owner TEXT NOT NULL,
    key   TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (owner, key)
);

-- A row's rowid is its ticket's id.
CREATE VIRTUAL TABLE search USING fts5 (title, text, tokenize = 'trigram');
CREATE VIRTUAL TABLE search_runs USING fts5vocab (search, instance);
-- +goose StatementBegin
CREATE TRIGGER tickets_unsearch AFTER DELETE ON tickets BEGIN
    DELETE FROM search WHERE rowid = old.id;
END;
-- +goose StatementEnd
