package api

import "ropewalk/backend/artifact"

// Proof is what the app's own runs show of a ticket's change.
type Proof struct {
	// Proof is nil until it has been computed. Summary counts its readings.
	Proof   *artifact.Proof `json:"proof"`
	Summary string          `json:"summary"`
	// Commit has the proof's tree: the final commit once there is one, and before that a bead's.
	Commit string `json:"commit"`
	// Stale says why the proof is not about the ticket's files as they are now.
	Stale string `json:"stale"`
	// Unverified says that no check passed on its tree.
	Unverified bool `json:"unverified"`
	// Checks are all that ran on its tree, with the accepted and the flaky failures.
	Checks artifact.Results `json:"checks"`
}

// ManualQA holds a ticket's rounds.
type ManualQA struct {
	// Current is the latest checklist with what has been entered, and Open says that it can be changed and ended.
	Current  *artifact.QARound `json:"current"`
	Open     bool              `json:"open"`
	Coverage []Coverage        `json:"coverage"`
	// Earlier holds the rounds that have ended before it, oldest first.
	Earlier []artifact.QARound `json:"earlier"`
}

// Coverage names the items that show a criterion, by their numbers from 1.
type Coverage struct {
	artifact.Criterion
	Items []int `json:"items"`
}

// QAEntryRequest saves what is entered for one item, by its number from 1.
type QAEntryRequest struct {
	Key   string           `json:"key"`
	Round int              `json:"round"`
	Item  int              `json:"item"`
	Entry artifact.QAEntry `json:"entry"`
}

// Evidence is a file for Manual QA. Adding one answers with the name that an entry lists it by.
type Evidence struct {
	Key  string `json:"key"`
	Name string `json:"name"`
	MIME string `json:"mime,omitempty"`
	Data []byte `json:"data,omitempty"`
	// File is the full path of a file to add in place of Data, which is then never held in memory.
	File string `json:"file,omitempty"`
}

// CommentRequest sets the comment on a line, or with an empty text removes it.
type CommentRequest struct {
	Key string `json:"key"`
	artifact.Comment
}

// SendCommentsRequest makes a bead of each file's comments, or with Combined one of all.
type SendCommentsRequest struct {
	Key      string `json:"key"`
	Combined bool   `json:"combined"`
}

// App is the project's dev command in a ticket's worktree.
type App struct {
	Running bool `json:"running"`
	// URL is where it listens, if it takes its port from PORT. Run is the id of its latest log.
	URL string `json:"url"`
	Run int64  `json:"run"`
	// Locked says why it cannot be started now.
	Locked string `json:"locked"`
}

// AppRequest starts or stops a ticket's app.
type AppRequest struct {
	Key     string `json:"key"`
	Running bool   `json:"running"`
}
