package config

import (
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"

	"ropewalk/backend/disk"
	"ropewalk/backend/fault"
)

// saving orders edits within the process; only the one that holds the engine's lock makes any.
var saving sync.Mutex

// SetUser changes one key of config.yaml in the data folder, and leaves the other lines as they are. Empty text
// removes the key. A file with a mistake elsewhere is not touched.
func SetUser(data, key, text string) error {
	key, value, err := canonical(ScopeUser, key, text)
	if err != nil {
		return err
	}
	saving.Lock()
	defer saving.Unlock()
	path, before, err := readFile(data, UserFile)
	if err != nil {
		return err
	}
	after, err := replaceEntry(unixLines(before), key, value)
	if err != nil {
		return locate(path, err)
	}
	if err := newTable(&Resolved{}).applyDocument(SourceUser, after); err != nil {
		if earlier := newTable(&Resolved{}).applyDocument(SourceUser, before); earlier != nil {
			return locate(path, earlier)
		}
		return fault.New(fault.Refused, "Changing %s would break the rest of %s.", key, path).
			WithRemedy("Edit the file by hand.").WithDetail(err.Error())
	}
	if strings.Contains(before, "\r\n") {
		after = strings.ReplaceAll(after, "\n", "\r\n")
	}
	if err := disk.ReplaceWith(path, []byte(after)); err != nil {
		return fault.New(fault.Internal, "The settings cannot be saved: %v.", err)
	}
	return nil
}

// replaceEntry edits lines rather than nodes, since encoding a whole document again loses its blank lines.
func replaceEntry(document, key, value string) (string, error) {
	root, err := parseYAML(document)
	if err != nil {
		return "", err
	}
	if root.Kind == yaml.MappingNode && root.Style&yaml.FlowStyle != 0 {
		if document = ""; len(root.Content) > 0 {
			root.Style = 0
			document = encode(root)
		}
		return replaceEntry(document, key, value)
	}
	if _, err := mapping(root, "settings, one “key: value” to a line", normalKey); err != nil {
		return "", err
	}
	var lines []string
	for line := range strings.Lines(document) {
		lines = append(lines, strings.TrimSuffix(line, "\n")+"\n")
	}
	start, end, indent, comment := len(lines), len(lines), "", ""
	for i := 0; i < len(root.Content); i += 2 {
		name, next := root.Content[i], len(lines)
		if i+2 < len(root.Content) {
			next = min(next, root.Content[i+2].Line-1)
		}
		indent = strings.Repeat(" ", name.Column-1)
		end = entryEnd(lines, name.Line, next, indent)
		if start = end; normalKey(name.Value) == normalKey(key) {
			start, comment = min(name.Line-1, end), name.LineComment+root.Content[i+1].LineComment
			break
		}
	}
	return strings.Join(slices.Replace(lines, start, end, entryLines(key, value, indent, comment)...), ""), nil
}

// entryEnd gives back the blank lines and comments that lead up to the next entry.
func entryEnd(lines []string, first, next int, indent string) int {
	for ; next > first; next-- {
		line := strings.TrimRight(strings.TrimPrefix(lines[next-1], indent), " \t\n")
		if line != "" && line != "..." && line != "---" && line[0] != '#' {
			break
		}
	}
	return next
}

func entryLines(key, value, indent, comment string) []string {
	node, err := parseYAML(value)
	if err != nil || isNull(node) {
		return nil
	}
	restyle(node)
	pair := &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Value: key}, node}}
	var lines []string
	for line := range strings.Lines(encode(pair)) {
		lines = append(lines, indent+line)
	}
	if comment != "" {
		lines[0] = strings.TrimSuffix(lines[0], "\n") + " " + comment + "\n"
	}
	return lines
}

// restyle turns JSON into YAML as people write it.
func restyle(node *yaml.Node) {
	if node.Kind != yaml.SequenceNode && !strings.Contains(node.Value, "\n") {
		node.Style = 0
	}
	for _, child := range node.Content {
		restyle(child)
	}
}

func encode(node *yaml.Node) string {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	_ = encoder.Encode(node) // The node came from the parser, and the writer cannot fail.
	return text.String()
}
