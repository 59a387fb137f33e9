package github

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// Check is one part of a repository's CI. It runs on every commit.
type Check struct {
	Name string `json:"name"`
	// Needs names a file: the check passes on a commit that has it, and fails on any other.
	Needs string `json:"needs"`
	// State takes the place of that: a check run's status or conclusion, or a commit status's state.
	State string `json:"state"`
	// Status makes it a commit status, whose description is the log. Otherwise it is a job of GitHub Actions.
	Status bool   `json:"status"`
	Log    string `json:"log"`
}

func (c Check) on(repo repository, commit string) string {
	if c.State != "" {
		return c.State
	}
	if _, err := git(repo.dir, "cat-file", "-e", commit+":"+c.Needs); err != nil {
		return "failure"
	}
	return "success"
}

func listCheckRuns(r *http.Request, repo repository) reply {
	commit, runs := r.PathValue("commit"), []object{}
	app := object{"id": 1, "slug": "github-actions", "node_id": "A_1", "name": "GitHub Actions", "owner": user("github"), "permissions": object{}, "events": []string{}}
	padded(padded(app, someURL, "external_url html_url description"), someTime, "created_at updated_at")
	for i, check := range repo.rules().Checks {
		if check.Status {
			continue
		}
		run := withURLs(object{
			"id": i + 1, "node_id": fmt.Sprint("CR_", i+1), "name": check.Name, "head_sha": commit, "status": "completed", "conclusion": check.on(repo, commit),
			"app": app, "pull_requests": []object{}, "output": padded(object{"annotations_count": 0, "annotations_url": someURL}, nil, "title summary text"),
		}, "details")
		if slices.Contains([]string{"queued", "in_progress", "waiting"}, check.State) {
			run["status"], run["conclusion"] = check.State, nil
		}
		runs = append(runs, padded(run, nil, "started_at completed_at external_id check_suite"))
	}
	return paged(r, runs, func(page []object) any { return object{"total_count": len(runs), "check_runs": page} })
}

func combinedStatus(r *http.Request, repo repository) reply {
	commit, statuses, states := r.PathValue("commit"), []object{}, map[string]bool{}
	for i, check := range repo.rules().Checks {
		if check.Status {
			state := check.on(repo, commit)
			status := object{"id": i + 1, "node_id": fmt.Sprint("SC_", i+1), "context": check.Name, "state": state, "description": check.Log}
			statuses, states[state] = append(statuses, padded(padded(status, someURL, "url target_url avatar_url"), someTime, "created_at updated_at")), true
		}
	}
	state := "success"
	if states["failure"] || states["error"] {
		state = "failure"
	} else if states["pending"] || len(statuses) == 0 {
		state = "pending"
	}
	return paged(r, statuses, func(page []object) any {
		return object{"state": state, "sha": commit, "total_count": len(statuses), "statuses": page, "repository": repo.minimal(), "url": someURL, "commit_url": someURL}
	})
}

func findLog(r *http.Request, repo repository) reply {
	if job, _ := strconv.Atoi(r.PathValue("job")); job < 1 || job > len(repo.rules().Checks) {
		return refuse(http.StatusNotFound, "Not Found")
	}
	address := fmt.Sprintf("http://%s/logs/%s/%s", r.Host, repo.fullName, r.PathValue("job"))
	return reply{status: http.StatusFound, header: map[string]string{"Location": address}}
}

// serveLog stands for the storage service that holds the logs, which must never be sent the token.
func (s *Server) serveLog(w http.ResponseWriter, r *http.Request) {
	checks := s.repository(r.PathValue("owner") + "/" + r.PathValue("name")).rules().Checks
	job, _ := strconv.Atoi(r.PathValue("job"))
	if r.Header.Get("Authorization") != "" || job < 1 || job > len(checks) {
		http.Error(w, "Server failed to authenticate the request.", http.StatusForbidden)
		return
	}
	log := cmp.Or(checks[job-1].Log, "No output.") + "\n##[error]Process completed with exit code 1.\nPost job cleanup."
	for line := range strings.SplitSeq(log, "\n") {
		_, _ = fmt.Fprintf(w, "2020-01-01T00:00:00.0000000Z %s\r\n", line)
	}
}
