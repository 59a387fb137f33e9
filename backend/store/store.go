// Package store keeps projects, tickets and their history in one SQLite file.
package store

import (
	"errors"
	"net/url"
	"os"
	"path/filepath"

	"github.com/glebarez/sqlite"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"ropewalk/backend/fault"
)

// FileName is the database's name in the data folder.
const FileName = "ropewalk.db"

// Store has one connection that writes, since more would starve each other, and a few that read beside it.
// Inside Transact, both are the transaction.
type Store struct {
	writer, reader *gorm.DB
}

// Open opens the database in the data folder, creating or migrating it. The caller holds the engine's lock.
func Open(data string) (*Store, error) {
	path := filepath.Join(data, FileName)
	// SQLite would create the file readable by all; its journal copies this mode.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDONLY, 0o600)
	if err == nil {
		err = file.Close()
	}
	s := &Store{}
	if err == nil {
		s.writer, err = connect(path, 1, "&_pragma=foreign_keys(1)&_pragma=synchronous(FULL)&_pragma=temp_store(memory)&_txlock=immediate")
	}
	if err == nil {
		err = migrate(s.writer, path)
	}
	if err == nil {
		s.reader, err = connect(path, 3, "&_pragma=query_only(1)")
	}
	if err == nil {
		return s, nil
	}
	_ = s.Close()
	if fault.Is(err, CodeNewer) {
		return nil, err
	}
	return nil, fault.New("database", "The database %s could not be opened: %v.", path, err)
}

func connect(path string, connections int, options string) (*gorm.DB, error) {
	address := "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath() + "?_pragma=busy_timeout(5000)" + options
	db, err := gorm.Open(sqlite.Open(address), &gorm.Config{Logger: logger.Discard, SkipDefaultTransaction: true})
	if err != nil {
		return nil, err
	}
	pool, err := db.DB()
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(connections)
	return db, nil
}

// Close closes the database.
func (s *Store) Close() (err error) {
	for _, db := range []*gorm.DB{s.reader, s.writer} {
		if db == nil {
			continue
		}
		pool, failed := db.DB()
		if failed == nil {
			failed = pool.Close()
		}
		err = errors.Join(err, failed)
	}
	return err
}

// Transact saves all that work does, or nothing.
func (s *Store) Transact(work func(*Store) error) error {
	return s.writer.Transaction(func(tx *gorm.DB) error { return work(&Store{writer: tx, reader: tx}) })
}
