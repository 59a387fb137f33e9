package github

import (
	"cmp"
	"fmt"
	"net/http"
)

// Comment is on a pull request as a whole, unless it has a path or is a review. Its id is its place among all, from 1.
type Comment struct {
	Pull   int    `json:"pull"`
	Author string `json:"author"`
	Body   string `json:"body"`
	Path   string `json:"path"`
	// Review is a review's state, such as CHANGES_REQUESTED.
	Review string `json:"review"`
}

func commentID(p *Pull, index int) string { return fmt.Sprintf("C_%s_%d", p.Repository, index+1) }

// listComments answers with those that a shape takes. Every author is called a member, as those are who may only read.
func (s *Server) listComments(shape func(*Pull, Comment, object) object) func(*http.Request, repository) reply {
	return s.onPull(func(r *http.Request, p *Pull) reply {
		found := []object{}
		for i, comment := range s.repository(p.Repository).rules().Comments {
			common := object{
				"id": i + 1, "node_id": commentID(p, i), "body": comment.Body, "user": user(comment.Author),
				"author_association": "MEMBER", "html_url": someURL,
			}
			if shaped := shape(p, comment, common); shaped != nil && comment.Pull == p.Number {
				found = append(found, shaped)
			}
		}
		return paged(r, found, func(page []object) any { return page })
	})
}

func asReview(p *Pull, comment Comment, o object) object {
	if comment.Review == "" {
		return nil
	}
	o["state"], o["commit_id"], o["submitted_at"], o["_links"] = comment.Review, p.HeadCommit, someTime, links("html pull_request")
	return padded(o, someURL, "pull_request_url")
}

func asLineComment(p *Pull, comment Comment, o object) object {
	if comment.Path == "" {
		return nil
	}
	o["path"], o["line"], o["diff_hunk"], o["pull_request_review_id"] = comment.Path, 1, "@@ -1 +1 @@", nil
	o["commit_id"], o["original_commit_id"], o["_links"] = p.HeadCommit, p.HeadCommit, links("self html pull_request")
	return padded(withURLs(o, "pull_request"), someTime, "created_at updated_at")
}

func asIssueComment(_ *Pull, comment Comment, o object) object {
	if comment.Path != "" || comment.Review != "" {
		return nil
	}
	return padded(withURLs(o, "issue"), someTime, "created_at updated_at")
}

func permission(r *http.Request, repo repository) reply {
	rules := repo.rules()
	if rules.ReadOnly {
		return refuse(http.StatusForbidden, "Must have push access to view collaborator permission.")
	}
	level := cmp.Or(rules.Permissions[r.PathValue("login")], "read")
	return ok(object{"permission": level, "role_name": level, "user": nil})
}
