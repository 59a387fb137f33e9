package store

// Owner keeps the engine's small facts apart from the window's.
type Owner string

// The owners.
const (
	Engine Owner = "engine"
	Window Owner = "window"
)

// Remember keeps a value. An empty one forgets the key.
func (s *Store) Remember(owner Owner, key, value string) error {
	if value == "" {
		return s.writer.Exec("DELETE FROM memories WHERE owner = ? AND key = ?", owner, key).Error
	}
	return s.writer.Exec("INSERT OR REPLACE INTO memories VALUES (?, ?, ?)", owner, key, value).Error
}

// Recall returns all that an owner keeps.
func (s *Store) Recall(owner Owner) (map[string]string, error) {
	var rows []struct{ Key, Value string }
	err := s.reader.Raw("SELECT key, value FROM memories WHERE owner = ?", owner).Scan(&rows).Error
	values := make(map[string]string, len(rows))
	for _, row := range rows {
		values[row.Key] = row.Value
	}
	return values, err
}
