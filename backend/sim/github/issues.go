package github

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Issue is an issue, or a pull request as GitHub lists it among them. Its number is its place among all, from 1.
type Issue struct {
	Title  string   `json:"title"`
	Body   string   `json:"body"`
	Labels []string `json:"labels"`
	Closed bool     `json:"closed"`
	Pull   bool     `json:"pull"`
}

func (repo repository) issueShape(host string, number int, issue Issue) object {
	labels := []object{}
	for _, name := range issue.Labels {
		labels = append(labels, object{"name": name})
	}
	shape := object{
		"id": idOf(fmt.Sprint(repo.fullName, number)), "node_id": fmt.Sprint("I_", number), "number": number, "title": issue.Title, "labels": labels,
		"state": "open", "locked": false, "comments": 0, "user": user("visitor"), "author_association": "NONE",
		"html_url":       fmt.Sprintf("http://%s/%s/issues/%d", host, repo.fullName, number),
		"repository_url": fmt.Sprintf("http://%s/api/v3/repos/%s", host, repo.fullName),
	}
	if issue.Closed {
		shape["state"] = "closed"
	}
	if issue.Body != "" {
		shape["body"] = issue.Body
	}
	if issue.Pull {
		shape["pull_request"] = withURLs(object{}, "diff patch")
	}
	return padded(padded(withURLs(shape, "comments events labels"), nil, "assignee body closed_at milestone"), someTime, "created_at updated_at")
}

// issues lists those that are kept, newest first.
func (repo repository) issues(r *http.Request, keep func(Issue) bool) []object {
	found := []object{}
	for i, issue := range slices.Backward(repo.rules().Issues) {
		if keep(issue) {
			found = append(found, repo.issueShape(r.Host, i+1, issue))
		}
	}
	return found
}

func listIssues(r *http.Request, repo repository) reply {
	return paged(r, repo.issues(r, func(issue Issue) bool { return !issue.Closed }), func(page []object) any { return page })
}

func getIssue(r *http.Request, repo repository) reply {
	issues := repo.rules().Issues
	if number, _ := strconv.Atoi(r.PathValue("number")); number >= 1 && number <= len(issues) {
		return ok(repo.issueShape(r.Host, number, issues[number-1]))
	}
	return refuse(http.StatusNotFound, "Not Found")
}

// searchIssues knows the qualifiers repo, is and in. A text in quotes is never one.
func (s *Server) searchIssues(r *http.Request) reply {
	var words, is []string
	var name string
	for _, match := range regexp.MustCompile(`"([^"]*)"|(\w+):(\S+)|(\S+)`).FindAllStringSubmatch(r.FormValue("q"), -1) {
		switch match[2] {
		case "repo":
			name = match[3]
		case "is":
			is = append(is, match[3])
		case "":
			words = append(words, strings.ToLower(cmp.Or(match[1], match[4])))
		}
	}
	repo := s.repository(name)
	if !repo.exists() || !slices.Contains(is, "issue") && !slices.Contains(is, "pull-request") {
		return refuse(http.StatusUnprocessableEntity, "Validation Failed", object{"resource": "Search", "field": "q", "code": "invalid"})
	}
	found := repo.issues(r, func(issue Issue) bool {
		text := strings.ToLower(issue.Title + "\n" + issue.Body)
		lacks := slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
		return !lacks && issue.Pull != slices.Contains(is, "issue") && (!issue.Closed || !slices.Contains(is, "open"))
	})
	for _, shape := range found {
		shape["score"] = 1
	}
	return paged(r, found, func(page []object) any {
		return object{"total_count": len(found), "incomplete_results": false, "search_type": "lexical", "items": page}
	})
}
