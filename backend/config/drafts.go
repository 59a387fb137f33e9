package config

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"gopkg.in/yaml.v3"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

const mostDrafts = 100_000

// ReadDrafts reads a YAML or JSON list of drafts. A mistake names the file and its line.
func ReadDrafts(file, text string) ([]ticket.Draft, error) {
	// Counting first spares parsing millions of them.
	if strings.Count(text, "\n- ") > mostDrafts {
		return nil, locate(file, tooMany())
	}
	root, err := parseList(text)
	switch {
	case err != nil:
	case isNull(root):
		err = fault.New(fault.Invalid, "it holds no drafts.").WithRemedy("Start each one on a line like “- title: Fix the footer”.")
	case root.Kind != yaml.SequenceNode:
		err = expected(root, "an export, or a list of drafts that each start like “- title: Fix the footer”")
	case len(root.Content) > mostDrafts:
		err = tooMany()
	}
	if err != nil {
		return nil, locate(file, err)
	}
	drafts, err := each(sequence(root), readDraft)
	return drafts, locate(file, err)
}

func tooMany() *fault.Error {
	return fault.New(fault.TooLarge, "it holds more than the limit of %s drafts.", grouped(mostDrafts))
}

// parseList does not leave JSON to the YAML parser, which refuses some of its escapes, such as those of an emoji.
func parseList(text string) (*yaml.Node, error) {
	if !json.Valid([]byte(text)) {
		return parseWithin(text, ticket.MaxImport)
	}
	reader := jsonReader{Decoder: jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true)), text: text, line: 1}
	return reader.node()
}

// jsonReader turns valid JSON into the nodes that the same YAML would give.
type jsonReader struct {
	*jsontext.Decoder
	text         string
	offset, line int
}

func (r *jsonReader) node() (*yaml.Node, error) {
	token, err := r.ReadToken()
	end := int(r.InputOffset())
	r.line, r.offset = r.line+strings.Count(r.text[r.offset:end], "\n"), end
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Line: r.line}
	if err != nil {
		return nil, at(node, fault.New(fault.Invalid, "this is not valid Unicode text.").WithRemedy("Save the file as UTF-8."))
	}
	switch token.Kind() {
	case '[':
		node.Kind = yaml.SequenceNode
	case '{':
		node.Kind = yaml.MappingNode
	case 'n':
		return &yaml.Node{Line: r.line}, nil
	default:
		node.Value = token.String()
		return node, nil
	}
	if r.StackDepth() > artifact.MaxDepth {
		return nil, at(node, tooDeep())
	}
	for r.PeekKind() != ']' && r.PeekKind() != '}' {
		child, err := r.node()
		if err != nil {
			return nil, err
		}
		if node.Content = append(node.Content, child); len(node.Content) > mostDrafts && r.StackDepth() == 1 {
			return nil, tooMany()
		}
	}
	_, err = r.ReadToken()
	return node, err
}

func readDraft(row *yaml.Node) (draft ticket.Draft, err error) {
	keys := []string{"title", "body", "kind", "depth", "lane", "priority"}
	if row.Kind != yaml.MappingNode {
		return draft, expected(row, "a draft, such as “title: Fix the footer”")
	}
	parts, err := record(row, keys...)
	if err != nil {
		return draft, err
	}
	var priority string
	for i, target := range []*string{&draft.Title, &draft.Body, (*string)(&draft.Kind), (*string)(&draft.Depth), (*string)(&draft.Lane), &priority} {
		part := parts[keys[i]]
		if *target, err = draftText(part); err != nil {
			return draft, about(keys[i], err)
		}
		if strings.TrimSpace(priority) != "" {
			value, _ := strconv.ParseFloat(strings.TrimSpace(priority), 64)
			if draft.Priority = int(value); value != float64(draft.Priority) || value == 0 {
				return draft, expected(part, "a priority from 1 (first) to 5 (last)")
			}
		}
		// Checking after each field puts a mistake on that field's own line.
		if _, err := draft.Clean(); err != nil {
			return draft, at(part, fault.From(err))
		}
	}
	return draft, nil
}

func draftText(node *yaml.Node) (string, error) {
	if comment := node.LineComment; node.Style == 0 && len(comment) > 1 && comment[1] >= '0' && comment[1] <= '9' {
		return "", at(node, fault.New(fault.Invalid, "YAML takes %s for a comment, and drops it.", quote(comment)).WithRemedy("Put the whole value in quotes."))
	}
	if isNull(node) {
		return "", nil
	}
	return plainText(node, "a text")
}
