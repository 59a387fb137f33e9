package ticket

import (
	"cmp"
	"regexp"
	"slices"
	"time"
)

// Profile is how a project presents itself, and where its work starts and goes.
type Profile struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Colour and Icon are names that the window knows.
	Colour string `json:"colour"`
	Icon   string `json:"icon"`
	// Base is the branch that tickets start from and merge into.
	Base string `json:"base"`
	// BaseRemote and PushRemote are empty for a repository without remotes.
	BaseRemote string `json:"base_remote"`
	PushRemote string `json:"push_remote"`
}

// Over returns the profile with its empty fields taken from another.
func (p Profile) Over(other Profile) Profile {
	return Profile{
		Name: cmp.Or(p.Name, other.Name), Description: cmp.Or(p.Description, other.Description),
		Colour: cmp.Or(p.Colour, other.Colour), Icon: cmp.Or(p.Icon, other.Icon), Base: cmp.Or(p.Base, other.Base),
		BaseRemote: cmp.Or(p.BaseRemote, other.BaseRemote), PushRemote: cmp.Or(p.PushRemote, other.PushRemote),
	}
}

// Project is an attached git repository.
type Project struct {
	ID  int64  `json:"id"`
	Key string `json:"key"`
	Profile
	Path       string `json:"path"`
	GitDir     string `json:"git_dir"`
	RootCommit string `json:"root_commit"`
	// Overrides maps a setting's key to its value as YAML.
	Overrides map[string]string `json:"overrides"`
	// Grants holds what the user has allowed for every ticket of the project.
	Grants Grants `json:"grants"`
	// Plans are the versions of its setup plan, oldest first, and Reds the user's choices for checks that are red on the base.
	Plans []PlanVersion `json:"plans,omitempty"`
	Reds  []Red         `json:"reds,omitempty"`
	// Unsandboxed is how agents run where no sandbox works.
	Unsandboxed Permissions `json:"unsandboxed,omitempty"`
	// Founder is the ticket that gives a project without checks its first ones.
	Founder string `json:"founder,omitempty"`
	// Lessons are oldest first, and LastLesson is the highest number that one has had.
	Lessons    []Lesson `json:"lessons,omitempty"`
	LastLesson int      `json:"last_lesson,omitempty"`
	// Line holds the tickets that Land all has yet to merge, in order.
	Line []string `json:"line,omitempty"`
	// Closed projects keep their tickets, to be restored when the repository is attached again.
	Closed     bool      `json:"closed"`
	LastNumber int       `json:"last_number"`
	CreatedAt  time.Time `json:"created_at"`
}

// IsProjectKey reports whether a text can prefix a project's tickets.
func IsProjectKey(key string) bool {
	return regexp.MustCompile(`^[A-Z][A-Z0-9]{0,9}$`).MatchString(key)
}

// Grants maps a gate to the subjects that the user approved at it. A subject names exactly what they saw.
type Grants map[Gate][]string

// Has reports whether the subject was approved.
func (g Grants) Has(gate Gate, subject string) bool { return slices.Contains(g[gate], subject) }

// Add approves a subject.
func (g *Grants) Add(gate Gate, subject string) {
	if *g == nil {
		*g = Grants{}
	}
	if !g.Has(gate, subject) {
		(*g)[gate] = append((*g)[gate], subject)
	}
}
