// Package github is a stand-in for GitHub Enterprise: real git hosting, and the API calls that Ropewalk makes.
package github

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"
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
	// MergeQueue holds queued pull requests until something calls the merge endpoint.
	MergeQueue  bool `json:"merge_queue"`
	RateLimited bool `json:"rate_limited"`
}

// Server serves the bare repositories ROOT/OWNER/NAME.git, and keeps their pull requests in ROOT/pulls.json.
// The API needs the token; git needs none.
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
	s.routes.Handle("POST /api/graphql", s.api(s.graphQL))
	s.routes.HandleFunc("/", s.serveGit)
	if err := errors.Join(os.MkdirAll(root, 0o700), readJSON(filepath.Join(root, "pulls.json"), &s.pulls)); err != nil {
		return nil, err
	}
	return s, s.save()
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.routes.ServeHTTP(w, r) }

type object = map[string]any

type reply struct {
	status int
	body   any
}

func refuse(status int, message string, details ...object) reply {
	body := object{"message": message, "documentation_url": "https://docs.github.com/rest"}
	if len(details) > 0 {
		body["errors"] = details
	}
	return reply{status, body}
}

func invalid(field, message string) reply {
	detail := object{"resource": "PullRequest", "code": "invalid", "field": field}
	if message != "" {
		detail["code"], detail["message"] = "custom", message
	}
	return refuse(http.StatusUnprocessableEntity, "Validation Failed", detail)
}

// api signs a request in, and runs it alone, on pull requests that are up to date with their branches.
func (s *Server) api(handle func(http.Header, *http.Request) reply) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		answer := refuse(http.StatusUnauthorized, "Bad credentials")
		if _, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); token == s.token {
			if err := s.change(func() { answer = handle(w.Header(), r) }); err != nil {
				answer = refuse(http.StatusInternalServerError, err.Error())
			}
		}
		body, _ := json.Marshal(answer.body)
		if r.Method == http.MethodGet && answer.status == http.StatusOK {
			etag := fmt.Sprintf(`W/"%x"`, sha256.Sum256(body))
			if w.Header().Set("ETag", etag); r.Header.Get("If-None-Match") == etag {
				w.WriteHeader(http.StatusNotModified)
				return
			}
		}
		w.Header().Set("Content-Type", "application/json; charset=utf-8")
		w.WriteHeader(answer.status)
		_, _ = w.Write(body)
	}
}

func (s *Server) rest(handle func(*http.Request, repository) reply) http.HandlerFunc {
	return s.api(func(header http.Header, r *http.Request) reply {
		repo := s.repository(r.PathValue("owner") + "/" + r.PathValue("name"))
		switch {
		case !repo.exists():
			return refuse(http.StatusNotFound, "Not Found")
		case repo.rules().RateLimited:
			header.Set("X-RateLimit-Remaining", "0")
			header.Set("X-RateLimit-Reset", strconv.FormatInt(time.Now().Add(time.Minute).Unix(), 10))
			return refuse(http.StatusForbidden, "API rate limit exceeded for user ID 1.")
		}
		return handle(r, repo)
	})
}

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
