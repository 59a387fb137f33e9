package github

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
)

// graphQL knows Ropewalk's operations by a word that each contains.
func (s *Server) graphQL(r *http.Request) reply {
	var asked struct {
		Query     string
		Variables struct{ ID, Head string }
	}
	if err := json.NewDecoder(r.Body).Decode(&asked); err != nil {
		return refuse(http.StatusBadRequest, "Problems parsing JSON")
	}
	if strings.Contains(asked.Query, "authorCanPushToRepository") {
		return s.reviewAuthor(asked.Variables.ID)
	}
	index := slices.IndexFunc(s.pulls, func(p *Pull) bool { return p.nodeID() == asked.Variables.ID })
	if index < 0 {
		return queryRefused("NOT_FOUND", "Could not resolve to a node with the global id of '"+asked.Variables.ID+"'")
	}
	p := s.pulls[index]
	switch {
	case strings.Contains(asked.Query, "markPullRequestReadyForReview"):
		p.Draft = false
		return answer("markPullRequestReadyForReview", object{"clientMutationId": nil})
	case strings.Contains(asked.Query, "enqueuePullRequest"):
		if p.Queued || p.Draft || asked.Variables.Head != p.HeadCommit || s.repository(p.Repository).rules().ReviewRequired {
			return queryRefused("UNPROCESSABLE", "Pull request is not ready for the merge queue")
		}
		p.Queued = true
		return answer("enqueuePullRequest", object{"clientMutationId": nil})
	case strings.Contains(asked.Query, "mergeStateStatus"):
		return answer("node", s.mergeState(p))
	}
	return queryRefused("UNPROCESSABLE", "The stand-in does not know this operation")
}

func (s *Server) reviewAuthor(id string) reply {
	for _, p := range s.pulls {
		rules := s.repository(p.Repository).rules()
		for i, comment := range rules.Comments {
			if level := rules.Permissions[comment.Author]; id == commentID(p, i) && comment.Review != "" {
				return answer("node", object{"authorCanPushToRepository": level == "write" || level == "admin"})
			}
		}
	}
	return queryRefused("NOT_FOUND", "Could not resolve to a node with the global id of '"+id+"'")
}

func (s *Server) mergeStatus(p *Pull) string {
	switch rules := s.repository(p.Repository).rules(); {
	case p.conflicts:
		return "DIRTY"
	case rules.UpToDate && p.behind:
		return "BEHIND"
	case rules.ReviewRequired:
		return "BLOCKED"
	}
	return "CLEAN"
}

func (s *Server) mergeState(p *Pull) object {
	rules := s.repository(p.Repository).rules()
	state := object{
		"mergeStateStatus": s.mergeStatus(p), "reviewDecision": nil, "isMergeQueueEnabled": rules.MergeQueue, "isInMergeQueue": p.Queued,
		"repository": object{
			"viewerDefaultMergeMethod": strings.ToUpper(rules.MergeMethods[0]),
			"squashMergeAllowed":       slices.Contains(rules.MergeMethods, "squash"),
			"mergeCommitAllowed":       slices.Contains(rules.MergeMethods, "merge"),
			"rebaseMergeAllowed":       slices.Contains(rules.MergeMethods, "rebase"),
		},
	}
	if rules.ReviewRequired {
		state["reviewDecision"] = "REVIEW_REQUIRED"
	}
	return state
}

func answer(field string, value object) reply { return ok(object{"data": object{field: value}}) }

func queryRefused(kind, message string) reply {
	return ok(object{"data": nil, "errors": []object{{"type": kind, "message": message}}})
}
