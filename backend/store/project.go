package store

import "ropewalk/backend/ticket"

type projectRow struct {
	ID   int64
	Key  string
	Data ticket.Project `gorm:"serializer:json"`
}

func (projectRow) TableName() string { return "projects" }

// Projects lists every project, open or closed, oldest first.
func (s *Store) Projects() ([]ticket.Project, error) {
	var rows []projectRow
	err := s.reader.Order("id").Find(&rows).Error
	projects := make([]ticket.Project, len(rows))
	for i, row := range rows {
		projects[i] = row.Data
		projects[i].ID = row.ID
	}
	return projects, err
}

// Project returns one project.
func (s *Store) Project(id int64) (ticket.Project, error) {
	var row projectRow
	err := s.reader.Take(&row, id).Error
	row.Data.ID = row.ID
	return row.Data, err
}

// SaveProject writes a project, and gives a new one its id.
func (s *Store) SaveProject(project *ticket.Project) error {
	row := projectRow{project.ID, project.Key, *project}
	err := s.writer.Save(&row).Error
	project.ID = row.ID
	return err
}
