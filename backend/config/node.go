package config

import (
	"slices"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"ropewalk/backend/fault"
)

const maxName = 200

// entry is one pair of a mapping; name is its key after folding.
type entry struct {
	name       string
	key, value *yaml.Node
}

func isNull(node *yaml.Node) bool { return node.Kind == 0 || node.ShortTag() == "!!null" }

func follow(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// sequence reads a list. Any other value is a list of one.
func sequence(node *yaml.Node) []*yaml.Node {
	if isNull(node) {
		return nil
	}
	if node.Kind != yaml.SequenceNode {
		return []*yaml.Node{node}
	}
	items := make([]*yaml.Node, len(node.Content))
	for i, item := range node.Content {
		items[i] = follow(item)
	}
	return items
}

func each[T any](items []*yaml.Node, parse func(*yaml.Node) (T, error)) ([]T, error) {
	parsed := make([]T, len(items))
	for i, item := range items {
		var err error
		if parsed[i], err = parse(item); err != nil {
			return nil, err
		}
	}
	return parsed, nil
}

// mapping lists the pairs in file order, then those merged in with "<<". Keys that fold to one name are duplicates.
func mapping(node *yaml.Node, wanted string, fold func(string) string) ([]entry, error) {
	if isNull(node) {
		return nil, nil
	}
	if node.Kind != yaml.MappingNode {
		return nil, expected(node, wanted)
	}
	var entries []entry
	var merges []*yaml.Node
	lines := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := follow(pair[0]), follow(pair[1])
		name := fold(key.Value)
		first, repeated := lines[name]
		switch {
		case key.Kind != yaml.ScalarNode:
			return nil, expected(key, wanted)
		case key.ShortTag() == "!!merge":
			merges = append(merges, sequence(value)...)
		case repeated:
			return nil, at(key, fault.New(fault.Invalid, "%s is already set on line %d.", quote(key.Value), first).WithRemedy("Keep one of them."))
		default:
			lines[name] = key.Line
			entries = append(entries, entry{name, key, value})
		}
	}
	for _, merge := range merges {
		inherited, err := mapping(merge, wanted, fold)
		if err != nil {
			return nil, err
		}
		for _, e := range inherited {
			if _, overridden := lines[e.name]; !overridden {
				lines[e.name] = e.key.Line
				entries = append(entries, e)
			}
		}
	}
	return entries, nil
}

// record reads a mapping with fixed keys. A key that is left out reads as null.
func record(node *yaml.Node, keys ...string) (map[string]*yaml.Node, error) {
	entries, err := mapping(node, strings.Join(keys, ", "), normalKey)
	if err != nil {
		return nil, err
	}
	parts := nullRecord(node, keys)
	for _, entry := range entries {
		if !slices.Contains(keys, entry.name) {
			return nil, at(entry.key, unknown("a key here", entry.key.Value, keys))
		}
		parts[entry.name] = entry.value
	}
	return parts, nil
}

// recordOr also takes the first key's value alone, as in "implementer: mine".
func recordOr(node *yaml.Node, keys ...string) (map[string]*yaml.Node, error) {
	if node.Kind == yaml.MappingNode {
		return record(node, keys...)
	}
	parts := nullRecord(node, keys)
	parts[keys[0]] = node
	return parts, nil
}

func nullRecord(node *yaml.Node, keys []string) map[string]*yaml.Node {
	parts := map[string]*yaml.Node{}
	for _, key := range keys {
		parts[key] = &yaml.Node{Line: node.Line}
	}
	return parts
}

// plainText reads a scalar exactly as written, so that true and 1.10 stay text. It must fit in a command line.
func plainText(node *yaml.Node, wanted string) (string, error) {
	if node.Kind != yaml.ScalarNode || strings.ContainsRune(node.Value, 0) {
		return "", expected(node, wanted)
	}
	return node.Value, nil
}

// shortName reads the name of an agent, model or check, which no program may mistake for an option.
func shortName(node *yaml.Node) (string, error) {
	name := strings.TrimSpace(node.Value)
	if node.Kind != yaml.ScalarNode || name == "" || len(name) > maxName || name[0] == '-' || strings.ContainsFunc(name, unicode.IsControl) {
		return "", expected(node, "a short name that does not start with “-”")
	}
	return name, nil
}
