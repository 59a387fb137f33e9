// Package github is a stand-in for GitHub Enterprise: real git hosting, and the API calls that Ropewalk makes.
package github

import (
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"sync"
)

// Rules steer one repository. They are read on every request from OWNER/NAME.json, beside OWNER/NAME.git.
type Rules struct {
	ReadOnly bool `json:"read_only"`
	NoDrafts bool `json:"no_drafts"`
	// MergeMethods are the allowed ones, the default first. Empty means squash, merge and rebase.
	MergeMethods []string `json:"merge_methods"`
	// LinearHistory forbids merge commits, as a branch rule does.
	LinearHistory bool `json:"linear_history"`
	// ReviewRequired is reported but not enforced, as for an administrator.
	ReviewRequired bool `json:"review_required"`
	// UpToDate wants a branch to hold the latest base, and is reported likewise.
	UpToDate bool `json:"up_to_date"`
	// MergeQueue holds queued pull requests until something calls the merge endpoint, or QueueFails throws them out.
	MergeQueue bool `json:"merge_queue"`
	QueueFails bool `json:"queue_fails"`
	// RateLimited refuses every request, and names a reset that is ResetSeconds away, or else a minute.
	RateLimited  bool `json:"rate_limited"`
	ResetSeconds int  `json:"reset_seconds"`

	Checks   []Check   `json:"checks"`
	Comments []Comment `json:"comments"`
	Issues   []Issue   `json:"issues"`
	// Permissions maps a login to write or admin. All others may read.
	Permissions map[string]string `json:"permissions"`
}

// Server serves the bare repositories ROOT/OWNER/NAME.git, and keeps their pull requests in ROOT/pulls.json.
// ROOT/requests.log lists the API's requests, each with its status. The API needs the token; git needs none.
type Server struct {
	root, token string
	routes      *http.ServeMux

	mu    sync.Mutex
	pulls []*Pull
}

// New returns a server that carries on from the root's pulls.json, if there is one.
func New(root, token string) (*Server, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	s := &Server{root: root, token: token, routes: http.NewServeMux(), pulls: []*Pull{}}
	const repo = " /api/v3/repos/{owner}/{name}"
	s.routes.Handle("GET"+repo, s.rest(s.getRepository))
	s.routes.Handle("GET"+repo+"/pulls", s.rest(s.listPulls))
	s.routes.Handle("POST"+repo+"/pulls", s.rest(s.createPull))
	s.routes.Handle("GET"+repo+"/pulls/{number}", s.rest(s.onPull(s.getPull)))
	s.routes.Handle("PATCH"+repo+"/pulls/{number}", s.rest(s.onPull(s.editPull)))
	s.routes.Handle("PUT"+repo+"/pulls/{number}/merge", s.rest(s.onPull(s.mergePull)))
	s.routes.Handle("GET"+repo+"/pulls/{number}/reviews", s.rest(s.listComments(asReview)))
	s.routes.Handle("GET"+repo+"/pulls/{number}/comments", s.rest(s.listComments(asLineComment)))
	s.routes.Handle("GET"+repo+"/issues", s.rest(listIssues))
	s.routes.Handle("GET"+repo+"/issues/{number}", s.rest(getIssue))
	s.routes.Handle("GET /api/v3/search/issues", s.api(s.searchIssues))
	s.routes.Handle("GET"+repo+"/issues/{number}/comments", s.rest(s.listComments(asIssueComment)))
	s.routes.Handle("GET"+repo+"/collaborators/{login}/permission", s.rest(permission))
	s.routes.Handle("GET"+repo+"/commits/{commit}/check-runs", s.rest(listCheckRuns))
	s.routes.Handle("GET"+repo+"/commits/{commit}/status", s.rest(combinedStatus))
	s.routes.Handle("GET"+repo+"/actions/jobs/{job}/logs", s.rest(findLog))
	s.routes.HandleFunc("GET /logs/{owner}/{name}/{job}", s.serveLog)
	s.routes.Handle("POST /api/graphql", s.api(s.graphQL))
	s.routes.HandleFunc("/", s.serveGit)
	if err := errors.Join(os.MkdirAll(root, 0o700), readJSON(filepath.Join(root, "pulls.json"), &s.pulls)); err != nil {
		return nil, err
	}
	return s, s.save()
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.routes.ServeHTTP(w, r) }

func (s *Server) change(apply func()) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, pull := range s.pulls {
		s.follow(pull)
	}
	apply()
	return s.save()
}

func (s *Server) save() error {
	text, err := json.MarshalIndent(s.pulls, "", "  ")
	if err != nil {
		return err
	}
	path := filepath.Join(s.root, "pulls.json")
	if err := os.WriteFile(path+".new", append(text, '\n'), 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

func readJSON(path string, into any) error {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}
