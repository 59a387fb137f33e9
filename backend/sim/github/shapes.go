package github

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"strings"
)

// The fields that Ropewalk does not read hold these, so that each answer has all that GitHub's description requires.
const (
	someTime = "2020-01-01T00:00:00Z"
	someURL  = "https://example.com/"
)

// padded gives each of the named fields that an object lacks the same value.
func padded(o object, value any, names string) object {
	for name := range strings.FieldsSeq(names) {
		if _, has := o[name]; !has {
			o[name] = value
		}
	}
	return o
}

// withURLs pads url, html_url, and NAME_url for each name.
func withURLs(o object, names string) object {
	for name := range strings.FieldsSeq(names) {
		padded(o, someURL, name+"_url")
	}
	return padded(o, someURL, "url html_url")
}

func links(names string) object { return padded(object{}, object{"href": someURL}, names) }

func idOf(name string) uint32 { return crc32.ChecksumIEEE([]byte(name)) >> 1 }

func user(login string) object {
	return withURLs(object{"login": login, "id": idOf(login), "node_id": "U_" + login, "type": "User", "site_admin": false, "gravatar_id": ""},
		"avatar events followers following gists organizations received_events repos starred subscriptions")
}

func (r repository) owner() string {
	owner, _, _ := strings.Cut(r.fullName, "/")
	return owner
}

// minimal is a repository as a commit's status gives it.
func (r repository) minimal() object {
	_, name, _ := strings.Cut(r.fullName, "/")
	return withURLs(object{
		"id": idOf(r.fullName), "node_id": "R_" + r.fullName, "name": name, "full_name": r.fullName, "owner": user(r.owner()),
		"description": nil, "fork": false, "private": false,
	}, `archive assignees blobs branches collaborators comments commits compare contents contributors deployments downloads events forks
		git_commits git_refs git_tags hooks issue_comment issue_events issues keys labels languages merges milestones notifications pulls
		releases stargazers statuses subscribers subscription tags teams trees`)
}

func (r repository) shape() object {
	shape := withURLs(r.minimal(), "clone git ssh svn")
	shape["default_branch"] = r.defaultBranch()
	padded(shape, false, "archived disabled has_downloads has_issues has_pages has_projects has_wiki")
	padded(shape, 0, "forks forks_count open_issues open_issues_count size stargazers_count watchers watchers_count")
	padded(shape, nil, "homepage language license mirror_url")
	return padded(shape, someTime, "created_at pushed_at updated_at")
}

func (r repository) side(branch, commit string) object {
	return object{"ref": branch, "sha": commit, "label": r.owner() + ":" + branch, "repo": r.shape(), "user": user(r.owner())}
}

// shape is a pull request as a list gives it.
func (s *Server) shape(host string, p *Pull) object {
	source := s.repository(p.HeadRepository)
	shape := withURLs(object{
		"id": idOf(p.nodeID()), "number": p.Number, "node_id": p.nodeID(), "title": p.Title, "body": p.Body, "state": p.State, "draft": p.Draft,
		"html_url":         fmt.Sprintf("http://%s/%s/pull/%d", host, p.Repository, p.Number),
		"merge_commit_sha": cmp.Or(p.MergeCommit, strings.Repeat("f", 40)), // GitHub names a trial merge until then.
		"base":             s.repository(p.Repository).side(p.Base, p.baseCommit), "head": source.side(p.Head, p.HeadCommit),
		"user": user(source.owner()), "author_association": "CONTRIBUTOR", "locked": false, "labels": []object{},
		"_links": links("comments commits statuses html issue review_comments review_comment self"),
	}, "comments commits diff issue patch review_comment review_comments statuses")
	if p.Merged {
		shape["merged_at"] = someTime
	}
	padded(shape, nil, "assignee auto_merge closed_at merged_at milestone")
	return padded(shape, someTime, "created_at updated_at")
}
