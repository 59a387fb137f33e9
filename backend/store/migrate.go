package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/pressly/goose/v3"
	"gorm.io/gorm"

	"ropewalk/backend/fault"
)

// CodeNewer refuses a database that a later Ropewalk wrote.
const CodeNewer = "newer_database"

//go:embed migrations/*.sql
var migrations embed.FS

// migrate brings the file up to date after a backup. A newer file is left untouched.
func migrate(db *gorm.DB, path string) error {
	pool, err := db.DB()
	if err != nil {
		return err
	}
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, pool, files)
	if err != nil {
		return err
	}
	ctx := context.Background()
	current, latest, err := provider.GetVersions(ctx)
	switch {
	case err != nil || current == latest:
		return err
	case current > latest:
		return fault.New(CodeNewer, "%s has format %d, and this Ropewalk reads formats up to %d.", path, current, latest).
			WithRemedy("Use the newer Ropewalk that wrote it. The file was not changed.")
	case current > 0:
		if err := backUp(db, fmt.Sprintf("%s.format-%d", path, current)); err != nil {
			return err
		}
	}
	// With foreign keys on, rebuilding a parent table would delete its children.
	if err := db.Exec("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = OFF").Error; err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return errors.Join(err, db.Exec("PRAGMA foreign_keys = ON").Error)
}

func backUp(db *gorm.DB, path string) error {
	// VACUUM INTO accepts an empty file, which is how the copy stays private.
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		return err
	}
	return db.Exec("VACUUM INTO ?", path).Error
}
