package step

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"text/template"
	"unicode/utf8"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

//go:embed prompts/*.md
var promptFiles embed.FS

var builtInPrompts = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"fence": fence,
		"lines": lines,
		"list":  func(items []string) string { return "- " + strings.Join(items, "\n- ") },
		"join":  join,
		"yaml":  artifact.ToYAML,
	}).ParseFS(promptFiles, "prompts/*.md"))
})

// promptFolder holds a project's own templates. It is read from the user's checkout, never from a worktree.
const promptFolder = ".ropewalk/prompts"

// Prompts are a project's prompt templates: the built-in ones, and any that its checkout replaces.
type Prompts struct{ checkout string }

// Prompts returns the project's templates.
func (p Place) Prompts() Prompts { return Prompts{p.Project.Path} }

// Template is one prompt template.
type Template struct {
	Name string `json:"name"`
	// Text is the built-in template. File replaces it for this project, when it exists.
	Text       string `json:"text"`
	File       string `json:"file"`
	Overridden bool   `json:"overridden"`
}

// List returns every template, or what is wrong with the project's own.
func (p Prompts) List() (list []Template, err error) {
	_, own, err := p.load()
	names, _ := fs.Glob(promptFiles, "prompts/*.md")
	for _, name := range names {
		text, _ := promptFiles.ReadFile(name)
		name = path.Base(name)
		list = append(list, Template{strings.TrimSuffix(name, ".md"), string(text), filepath.Join(p.checkout, promptFolder, name), own[name]})
	}
	return list, err
}

func (p Prompts) load() (templates *template.Template, own map[string]bool, err error) {
	entries, err := os.ReadDir(filepath.Join(p.checkout, promptFolder))
	if errors.Is(err, fs.ErrNotExist) {
		return builtInPrompts(), nil, nil
	} else if err != nil {
		return nil, nil, promptMistake("%v", err)
	}
	templates, own = template.Must(builtInPrompts().Clone()), map[string]bool{}
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if path.Ext(name) != ".md" || name == "readme.md" || strings.HasPrefix(name, ".") {
			continue
		}
		text, err := p.read(entry)
		if err == nil && templates.Lookup(name) == nil {
			err = errors.New("no template has this name")
		}
		if err == nil {
			_, err = templates.New(name).Parse(text)
		}
		if err != nil {
			return nil, nil, promptMistake("%s: %v", entry.Name(), err)
		}
		own[name] = true
	}
	return templates, own, nil
}

// read follows no link out of the folder, since what it reads goes to a model.
func (p Prompts) read(entry fs.DirEntry) (string, error) {
	if info, err := entry.Info(); err != nil || !info.Mode().IsRegular() || info.Size() > artifact.MaxSize {
		return "", errors.New("it must be a plain file of at most 2 MB")
	}
	root, err := os.OpenRoot(p.checkout)
	if err != nil {
		return "", err
	}
	defer root.Close()
	data, err := root.ReadFile(path.Join(promptFolder, entry.Name()))
	text := ticket.Lines(string(data))
	if err == nil && (!utf8.Valid(data) || text == "") {
		err = errors.New("it is empty, or not UTF-8 text")
	}
	return text + "\n", err
}

func promptMistake(format string, args ...any) error {
	return fault.New("prompt_template", "A prompt in "+promptFolder+" cannot be used: "+format+".", args...).
		WithRemedy("Mend or remove the file. `rope prompts` lists the templates and prints the built-in ones.")
}

func (p Prompts) render(name string, data any) (string, error) {
	templates, _, err := p.load()
	if err != nil {
		return "", err
	}
	var text strings.Builder
	if err := templates.ExecuteTemplate(&text, name+".md", data); err != nil {
		return "", promptMistake("%v", err)
	}
	return strings.TrimSpace(text.String()), nil
}
