package config

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"gopkg.in/yaml.v3"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
)

const (
	// Up to this size a syntax error is worth parsing again, to find its exact line.
	maxSearched = 64 << 10

	noBreakSpace = "\u00a0"
)

func tooLarge() *fault.Error {
	return fault.New(fault.TooLarge, "it is larger than the limit of 2 MB.")
}

func pastedSpace() *fault.Error {
	return fault.New(fault.Invalid, "there is a no-break space here, as text copied from a web page may have.").
		WithRemedy("Type an ordinary space in its place.")
}

func tooDeep() *fault.Error {
	return fault.New(fault.TooLarge, "it is nested deeper than the limit of %d levels.", artifact.MaxDepth)
}

// readFile returns a settings file's path and text. A missing file is an empty one.
func readFile(folder, name string) (path, text string, err error) {
	path = filepath.Join(folder, name)
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		misnamed := strings.TrimSuffix(path, ".yaml") + ".yml"
		if _, err := os.Stat(misnamed); err == nil {
			return path, "", fault.New(fault.Invalid, "Ropewalk does not read %s.", misnamed).WithRemedy("Rename it to %s.", name)
		}
		return path, "", nil
	case err != nil:
		return path, "", unreadable(err)
	case !info.Mode().IsRegular():
		return path, "", fault.New(fault.Invalid, "%s is not an ordinary file.", path)
	case info.Size() > artifact.MaxSize:
		return path, "", locate(path, tooLarge())
	}
	raw, err := os.ReadFile(path)
	if err == nil {
		text, _, err = transform.String(unicode.BOMOverride(transform.Nop), string(raw))
	}
	if err != nil {
		return path, "", unreadable(err)
	}
	return path, text, nil
}

func unreadable(err error) error {
	return fault.New(fault.Invalid, "The settings cannot be read: %v.", err)
}

func unixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// parseYAML returns the root of the only document, which is null if there is none. Walking it is safe: aliases
// included, it is within the limits.
func parseYAML(text string) (*yaml.Node, error) {
	if len(text) > artifact.MaxSize {
		return nil, tooLarge()
	}
	return parseWithin(text, artifact.MaxSize)
}

func parseWithin(text string, limit int) (*yaml.Node, error) {
	text = unixLines(text)
	roots, err := documents(text)
	switch {
	case err != nil:
		return nil, syntaxMistake(text, err)
	case len(roots) == 0:
		return &yaml.Node{}, nil
	case len(roots) > 1:
		return nil, at(roots[1], fault.New(fault.Invalid, "a second YAML document starts here.").WithRemedy("Remove the “---” above it."))
	}
	return roots[0], (&inspection{limit: limit, budget: 2 * limit, bangs: bangs(text)}).walk(roots[0], 1)
}

// documents returns the first two documents that are not empty.
func documents(text string) ([]*yaml.Node, error) {
	var roots []*yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(text)); len(roots) < 2; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if !isNull(document.Content[0]) {
			roots = append(roots, document.Content[0])
		}
	}
	return roots, nil
}

func syntaxMistake(text string, err error) error {
	problem, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if rest, numbered := strings.CutPrefix(problem, "line "); numbered {
		rest, problem, _ = strings.Cut(rest, ": ")
		line, _ = strconv.Atoi(rest)
	}
	lines := strings.SplitAfter(text, "\n")
	if len(text) <= maxSearched {
		// The parser names the line where the enclosing block starts, or none. The shortest start of the text that
		// fails in the same way ends on the line at fault.
		line = 1 + sort.Search(len(lines)-1, func(last int) bool {
			_, again := documents(strings.Join(lines[:last+1], ""))
			return again != nil && again.Error() == err.Error()
		})
	}
	culprit := lines[min(max(line, 1), len(lines))-1]
	switch {
	case strings.Contains(problem, "max depth"):
		return mistake{line, tooDeep()}
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		return mistake{line, fault.New(fault.Invalid, "this is not UTF-8 text.").WithRemedy("Save the file as UTF-8.")}
	case strings.HasPrefix(culprit, "```"):
		return mistake{line, fault.New(fault.Invalid, "a Markdown code fence is not YAML.").WithRemedy("Remove the ``` lines.")}
	case strings.Contains(text, ":"+noBreakSpace):
		before, _, _ := strings.Cut(text, ":"+noBreakSpace)
		return mistake{strings.Count(before, "\n") + 1, pastedSpace()}
	case strings.HasPrefix(strings.TrimLeft(culprit, " "), "\t"):
		return mistake{line, fault.New(fault.Invalid, "YAML does not allow a tab as indentation.").WithRemedy("Use spaces.")}
	}
	return mistake{line, fault.New(fault.Invalid, "this is not valid YAML: %s.", clip(problem)).
		WithRemedy("Check the indentation, brackets and quotes; a value that holds “: ” needs quotes.")}
}

type position struct{ line, column int }

// bangs finds every "!". YAML takes one that starts a value for a tag and drops it, which would turn the check
// "! grep TODO" into its opposite.
func bangs(text string) map[position]bool {
	found, here := map[position]bool{}, position{1, 0}
	for _, r := range text {
		here.column++
		switch r {
		case '\n':
			here = position{here.line + 1, 0}
		case '!':
			found[here] = true
		}
	}
	return found
}

type inspection struct {
	limit  int
	budget int
	bangs  map[position]bool
}

func (in *inspection) walk(node *yaml.Node, depth int) error {
	node = follow(node)
	in.budget -= 1 + len(node.Value)
	switch {
	case in.budget < 0:
		return at(node, fault.New(fault.TooLarge, "it is larger than the limit of %d MB once its aliases are expanded.", in.limit>>20))
	case depth > artifact.MaxDepth && node.Kind != yaml.ScalarNode:
		return at(node, tooDeep())
	case in.bangs[position{node.Line, node.Column}] && node.Tag != "!!merge" && (node.Style&yaml.TaggedStyle == 0 || !strings.HasPrefix(node.Tag, "!!")):
		return at(node, fault.New(fault.Invalid, "YAML drops a “!” that starts a value.").WithRemedy("Put the whole value in quotes."))
	}
	for _, child := range node.Content {
		if err := in.walk(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}
