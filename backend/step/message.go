package step

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/ticket"
)

const signedOff = "Signed-off-by: "

// addTrailers comes before the hooks, since a commit-msg hook may insist on a sign-off.
func (j *Job) addTrailers(ctx context.Context, final *artifact.FinalCommit) (err error) {
	repo := j.Repo()
	trailers, signs := templateTrailers(repo.CommitTemplate(ctx))
	if j.Ticket.Wording.Message != "" {
		trailers, signs = nil, false
	}
	if signs || j.Ticket.Settings.SignOff {
		identity, err := repo.Identity(ctx)
		if err != nil {
			return err
		}
		trailers = append(trailers, signedOff+identity)
	}
	if final.Message, err = repo.WithTrailers(ctx, final.Message, trailers); err != nil || strings.Contains(final.Message, signedOff) {
		return err
	}
	// A sign-off is the user's own statement, so a custom alone never adds one.
	latest, err := repo.Message(ctx, j.record().BaseCommit())
	if strings.Contains(latest, signedOff) {
		final.Add("Sign-off", artifact.Warning, "The base's last commit is signed off, and this one is not. Switch sign_off on, or add the line to the message.")
	}
	return err
}

// templateTrailers returns the trailers that end a commit template and are filled in, and whether it has a sign-off.
func templateTrailers(template string) (trailers []string, signs bool) {
	text := strings.TrimSpace(regexp.MustCompile(`(?m)^#.*\n?`).ReplaceAllString(ticket.Lines(template), ""))
	paragraphs := strings.Split(text, "\n\n")
	// One line that stands alone is a subject, unless its key has a trailer's hyphen.
	key := `[A-Z][\w-]*`
	if len(paragraphs) == 1 {
		key = `[A-Z]\w*-[\w-]+`
	}
	filled := regexp.MustCompile(`^` + key + `: [^<\[{(]*[\pL\pN.)](?: <[^<>@ ]+@[^<> ]+>)?$`)
	for line := range strings.SplitSeq(paragraphs[len(paragraphs)-1], "\n") {
		if line = strings.TrimSpace(line); strings.HasPrefix(line+" ", signedOff) {
			signs = true
		} else if filled.MatchString(line) && disarm(line) == line && !slices.Contains(trailers, line) {
			trailers = append(trailers, line)
		}
	}
	return trailers, signs
}
