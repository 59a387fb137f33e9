package step

import (
	"context"
	"embed"
	"mime"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/template"

	"ropewalk/backend/run"
	"ropewalk/backend/ticket"
)

//go:embed prompts/*.md
var promptFiles embed.FS

var prompts = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"fence": fence, "lines": func(lines []string) string {
		return strings.Join(lines, "\n")
	}}).ParseFS(promptFiles, "prompts/*.md"))
})

// render fills a prompt. The templates are part of the program, so a mistake in one is a bug.
func render(name string, data any) string {
	var text strings.Builder
	if err := prompts().ExecuteTemplate(&text, name+".md", data); err != nil {
		panic(err)
	}
	return strings.TrimSpace(text.String())
}

// fence sets a text apart as data, between more backticks than it could use to break out.
func fence(text string) string {
	marks := strings.Repeat("`", max(3, longestRun(text, '`')+1))
	return marks + "text\n" + text + "\n" + marks
}

func longestRun(text string, of rune) (longest int) {
	length := 0
	for _, character := range text {
		if length++; character != of {
			length = 0
		}
		longest = max(longest, length)
	}
	return longest
}

// beadBrief is all that the implementer of one bead gets to see.
type beadBrief struct {
	Ticket   *ticket.Ticket
	Bead     ticket.Bead
	State    *ticket.StepState
	Landed   []string
	Checks   []string
	Subjects []string
}

// A prompt carries only the latest failure notes, so that it does not grow with every attempt.
const mostFailureNotes = 5

func (j *Job) beadPrompt(ctx context.Context) (string, error) {
	state, record := *j.state(), j.record()
	state.FailureNotes = state.FailureNotes[max(0, len(state.FailureNotes)-mostFailureNotes):]
	brief := beadBrief{Ticket: j.Ticket, Bead: j.Task.Bead, State: &state, Checks: ListCommands(ticket.Commands{Checks: j.commands().Checks})}
	for _, bead := range record.Beads() {
		if landing := record.Landing(bead.ID); landing != nil {
			brief.Landed = append(brief.Landed, "- "+ticket.Shorten(landing.Summary, 600))
		}
	}
	var err error
	brief.Subjects, err = j.Repo().Subjects(ctx, record.BaseCommit(), 5)
	return render("bead", brief), err
}

var imageAddress = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`image:[0-9a-f]{16}\.(?:png|jpeg|gif|webp)`) })

// ImageAddresses lists the pasted images that a text shows.
func ImageAddresses(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(imageAddress().FindAllString(text, -1))))
}

// ImageFile is where the image with a valid address is kept.
func ImageFile(data, address string) string {
	return filepath.Join(data, "images", strings.TrimPrefix(address, "image:"))
}

// images loads the ticket's pasted images. An address that was merely typed has none.
func (j *Job) images() (images []run.Image) {
	for _, address := range ImageAddresses(j.Ticket.Body) {
		if data, err := os.ReadFile(ImageFile(j.Data, address)); err == nil {
			images = append(images, run.Image{MIME: mime.TypeByExtension(filepath.Ext(address)), Data: data})
		}
	}
	return images
}
