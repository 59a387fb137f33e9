package api

// ExportRequest exports a project's board: into the file with this full path, or without one, into the answer.
type ExportRequest struct {
	Project string `json:"project"`
	File    string `json:"file,omitempty"`
}

// Exported is an export. Warning is set for one that is too large to import, and Parts lists the files
// that can be imported in its place.
type Exported struct {
	Text    string   `json:"text,omitempty"`
	Tickets int      `json:"tickets"`
	Warning string   `json:"warning,omitempty"`
	Parts   []string `json:"parts,omitempty"`
}

// ImportRequest holds an export, or a list of drafts. For an export, Project may be a folder that is not attached yet.
type ImportRequest struct {
	Project string `json:"project"`
	// Name is the file's name, for messages.
	Name string `json:"name"`
	Data []byte `json:"data"`
	// File is the full path of a file to read in place of Data, which spares several copies of it.
	File string `json:"file,omitempty"`
}

// Imported says what an import added. Notes say what it left out, and what is left for the user to do.
type Imported struct {
	Project string   `json:"project"`
	Keys    []string `json:"keys"`
	Notes   []string `json:"notes"`
}
