package github

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Pull is a pull request as pulls.json shows it. Base and Head are branch names.
type Pull struct {
	Repository     string `json:"repository"`
	Number         int    `json:"number"`
	Title          string `json:"title"`
	Body           string `json:"body"`
	Draft          bool   `json:"draft"`
	State          string `json:"state"`
	Merged         bool   `json:"merged"`
	Queued         bool   `json:"queued"`
	Base           string `json:"base"`
	Head           string `json:"head"`
	HeadRepository string `json:"head_repository"`
	HeadCommit     string `json:"head_commit"`
	Commits        int    `json:"commits"`
	MergeMethod    string `json:"merge_method,omitempty"`
	MergeCommit    string `json:"merge_commit,omitempty"`

	baseCommit        string
	conflicts, behind bool
}

func (p *Pull) nodeID() string { return fmt.Sprintf("PR_%s_%d", p.Repository, p.Number) }

func (p *Pull) route() [3]string { return [3]string{p.HeadRepository, p.Head, p.Base} }

func (p *Pull) label() string {
	owner, _, _ := strings.Cut(p.HeadRepository, "/")
	return owner + ":" + p.Head
}

// follow brings an open pull request up to date with its branch, and closes it if the branch is gone.
func (s *Server) follow(p *Pull) {
	if p.State != "open" {
		return
	}
	repo, source := s.repository(p.Repository), s.repository(p.HeadRepository)
	p.Queued = p.Queued && !repo.rules().QueueFails
	tip := source.tip(p.Head)
	if tip == "" {
		p.State = "closed"
		return
	}
	base := repo.tip(p.Base)
	if tip == p.HeadCommit && base == p.baseCommit {
		return
	}
	if tip != p.HeadCommit {
		if _, err := git(repo.dir, "fetch", source.dir, fmt.Sprintf("+refs/heads/%s:refs/pull/%d/head", p.Head, p.Number)); err != nil {
			return
		}
		p.HeadCommit, p.Queued = tip, false
	}
	counts, _ := git(repo.dir, "rev-list", "--count", "--left-right", base+"..."+tip)
	behind, ahead, _ := strings.Cut(counts, "\t")
	p.Commits, _ = strconv.Atoi(ahead)
	if p.baseCommit, p.behind, p.conflicts = base, behind != "0", false; p.behind {
		_, err := git(repo.dir, "merge-tree", "--write-tree", base, tip)
		p.conflicts = err != nil
	}
}

func (s *Server) pullsOf(repo repository) []*Pull {
	return slices.DeleteFunc(slices.Clone(s.pulls), func(p *Pull) bool { return p.Repository != repo.fullName })
}

func (s *Server) onPull(handle func(*http.Request, *Pull) reply) func(*http.Request, repository) reply {
	return func(r *http.Request, repo repository) reply {
		for _, p := range s.pullsOf(repo) {
			if strconv.Itoa(p.Number) == r.PathValue("number") {
				return handle(r, p)
			}
		}
		return refuse(http.StatusNotFound, "Not Found")
	}
}

func (s *Server) getPull(r *http.Request, p *Pull) reply {
	body := padded(s.shape(r.Host, p), 0, "additions changed_files comments deletions review_comments")
	body["merged"], body["commits"], body["merged_by"], body["maintainer_can_modify"] = p.Merged, p.Commits, nil, false
	body["mergeable"], body["mergeable_state"] = !p.conflicts, strings.ToLower(s.mergeStatus(p))
	return ok(body)
}

func (s *Server) listPulls(r *http.Request, repo repository) reply {
	state, head := cmp.Or(r.FormValue("state"), "open"), r.FormValue("head")
	found := []object{}
	for _, p := range s.pullsOf(repo) {
		if (state == "all" || state == p.State) && (head == "" || head == p.label()) {
			found = append(found, s.shape(r.Host, p))
		}
	}
	return paged(r, found, func(page []object) any { return page })
}

func (s *Server) createPull(r *http.Request, repo repository) reply {
	var asked struct {
		Title, Body, Head, Base string
		HeadRepo                string `json:"head_repo"`
		Draft                   bool
	}
	if err := json.NewDecoder(r.Body).Decode(&asked); err != nil {
		return refuse(http.StatusBadRequest, "Problems parsing JSON")
	}
	siblings := s.pullsOf(repo)
	p := &Pull{
		Repository: repo.fullName, Number: len(siblings) + 1, Title: asked.Title, Body: asked.Body, Draft: asked.Draft,
		State: "open", Base: asked.Base, Head: asked.Head, HeadRepository: repo.fullName,
	}
	if owner, branch, named := strings.Cut(asked.Head, ":"); named {
		_, name, _ := strings.Cut(repo.fullName, "/")
		p.Head, p.HeadRepository = branch, cmp.Or(asked.HeadRepo, owner+"/"+name)
	}
	if refusal, refused := s.check(p); refused {
		return refusal
	}
	s.follow(p)
	switch {
	case p.State != "open":
		return invalid("head", "")
	case p.Commits == 0:
		return invalid("base", fmt.Sprintf("No commits between %s and %s", p.Base, p.Head))
	case p.Draft && repo.rules().NoDrafts:
		return refuse(http.StatusUnprocessableEntity, "Draft pull requests are not supported in this repository.")
	case slices.ContainsFunc(siblings, func(o *Pull) bool { return o.State == "open" && o.route() == p.route() }):
		return invalid("head", "A pull request already exists for "+p.label()+".")
	}
	s.pulls = append(s.pulls, p)
	return reply{status: http.StatusCreated, body: s.getPull(r, p).body}
}

func (s *Server) check(p *Pull) (refusal reply, refused bool) {
	switch {
	case p.Title == "" || utf8.RuneCountInString(p.Title) > 256:
		return invalid("title", ""), true
	case utf8.RuneCountInString(p.Body) > 65536:
		return invalid("body", "body is too long (maximum is 65536 characters)"), true
	case s.repository(p.Repository).tip(p.Base) == "":
		return invalid("base", ""), true
	}
	return reply{}, false
}

func (s *Server) editPull(r *http.Request, p *Pull) reply {
	edited := *p
	editable := struct{ Title, Body, Base, State *string }{&edited.Title, &edited.Body, &edited.Base, &edited.State}
	if err := json.NewDecoder(r.Body).Decode(&editable); err != nil {
		return refuse(http.StatusBadRequest, "Problems parsing JSON")
	}
	if refusal, refused := s.check(&edited); refused {
		return refusal
	}
	*p = edited
	s.follow(p)
	return s.getPull(r, p)
}

func (s *Server) mergePull(r *http.Request, p *Pull) reply {
	asked := struct {
		SHA    string
		Method string `json:"merge_method"`
	}{SHA: p.HeadCommit, Method: "merge"}
	_ = json.NewDecoder(r.Body).Decode(&asked) // The body is optional.
	repo := s.repository(p.Repository)
	switch rules := repo.rules(); {
	case rules.ReadOnly:
		return refuse(http.StatusNotFound, "Not Found")
	case p.State != "open":
		return refuse(http.StatusMethodNotAllowed, "Pull Request is not mergeable")
	case p.Draft:
		return refuse(http.StatusMethodNotAllowed, "Pull Request is still a draft")
	case asked.SHA != p.HeadCommit:
		return refuse(http.StatusConflict, "Head branch was modified. Review and try the merge again.")
	case !slices.Contains(rules.MergeMethods, asked.Method) || rules.LinearHistory && asked.Method == "merge":
		kind := map[string]string{"merge": "Merge commits", "squash": "Squash merges", "rebase": "Rebase merges"}[asked.Method]
		return refuse(http.StatusMethodNotAllowed, kind+" are not allowed on this repository.")
	}
	base := repo.tip(p.Base)
	commit, err := repo.merged(asked.Method, base, p.HeadCommit, fmt.Sprintf("%s (#%d)", p.Title, p.Number))
	if err != nil {
		return refuse(http.StatusMethodNotAllowed, "Pull Request is not mergeable")
	}
	if _, err := git(repo.dir, "update-ref", "refs/heads/"+p.Base, commit, base); err != nil {
		return refuse(http.StatusMethodNotAllowed, "Base branch was modified. Review and try the merge again.")
	}
	p.State, p.Merged, p.Queued, p.MergeMethod, p.MergeCommit = "closed", true, false, asked.Method, commit
	return ok(object{"sha": commit, "merged": true, "message": "Pull Request successfully merged"})
}
