package artifact

import (
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// of points at the field that holds a topic's document.
func (c *Content) of(topic Topic) any {
	return map[Topic]any{OfInterview: &c.Interview, OfSpec: &c.Spec, OfDiagnosis: &c.Diagnosis, OfBlueprint: &c.Blueprint}[topic]
}

// YAML writes the document as people edit it.
func (c Content) YAML(topic Topic) string { return ToYAML(c.of(topic)) }

// ForModel writes the document as a model would submit it.
func (c Content) ForModel(topic Topic) string {
	if c.Interview == nil {
		return c.YAML(topic)
	}
	var asked Questionnaire
	for _, exchange := range c.Interview.Questions {
		asked.Questions = append(asked.Questions, exchange.Question)
	}
	return ToYAML(asked)
}

// ToYAML writes plain data as YAML.
func ToYAML(value any) string {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	_ = encoder.Encode(value) // Plain data always encodes.
	return text.String()
}

// ParseYAML reads an edited document, and puts every problem on its line.
func ParseYAML(topic Topic, text string, rules Rules) (content Content, problems Problems) {
	problems = parse(text, content.of(topic), func() Problems { return content.Check(rules) })
	return content, problems
}

// ParseSetup reads an edited setup plan likewise.
func ParseSetup(text string) (draft SetupDraft, problems Problems) {
	problems = parse(text, &draft, func() Problems { return draft.Check() }) //nolint:gocritic // A method value would copy the draft before it is read.
	return draft, problems
}

func parse(text string, into any, check func() Problems) Problems {
	if len(text) > MaxSize {
		return Problems{{Message: "The document is past the limit of 2 MB."}}
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil {
		return yamlProblems(err)
	}
	if len(root.Content) == 0 || root.Content[0].Tag == "!!null" {
		return Problems{{Line: 1, Message: "The document is empty."}}
	}
	if tooDeep(&root, 0) {
		return Problems{{Message: "The document is past the limit of 64 levels."}}
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(into); err != nil {
		return yamlProblems(err)
	}
	if second := (yaml.Node{}); !errors.Is(decoder.Decode(&second), io.EOF) && (len(second.Content) == 0 || second.Content[0].Tag != "!!null") {
		return Problems{{Line: second.Line, Message: "A second document starts here. Remove the --- line."}}
	}
	problems := check()
	for i := range problems {
		problems[i].Line = lineOf(root.Content[0], strings.Split(problems[i].Path, "."))
	}
	return problems
}

func tooDeep(node *yaml.Node, depth int) bool {
	for _, child := range node.Content {
		if depth >= MaxDepth || tooDeep(child, depth+1) {
			return true
		}
	}
	return false
}

// yamlProblems rewords the library's errors, which name Go types.
func yamlProblems(err error) (problems Problems) {
	messages := []string{strings.TrimPrefix(err.Error(), "yaml: ")}
	if mismatch, ok := errors.AsType[*yaml.TypeError](err); ok {
		messages = mismatch.Errors
	}
	for _, message := range messages {
		match := regexp.MustCompile(`(?s)^(?:line (\d+): )?(.*)`).FindStringSubmatch(message)
		line, _ := strconv.Atoi(match[1])
		message = match[2]
		for _, rewording := range [][2]string{
			{`^field (.*) not found in type .*`, "There is no field called $1 here"},
			{`(?s)^cannot unmarshal .* into \[\].*`, "A list is expected here"},
			{`(?s)^cannot unmarshal .* into int`, "A whole number is expected here"},
			{`(?s)^cannot unmarshal .* into bool`, "Write true or false here"},
			{`(?s)^cannot unmarshal !!(map|seq) into .*`, "One text is expected here; put it in quotes if it holds a colon or brackets"},
			{`(?s)^cannot unmarshal .*`, "Fields are expected here"},
			{`^mapping values are not allowed.*`, "A colon is out of place here: quote a text that holds one, and put a plain space after each key's colon"},
			{`^found character that cannot start any token`, "This line is indented with a tab, or starts with a character that needs quotes"},
		} {
			message = regexp.MustCompile(rewording[0]).ReplaceAllString(message, rewording[1])
		}
		problems = append(problems, Problem{Line: max(line, 1), Message: strings.ToUpper(message[:1]) + message[1:] + "."})
	}
	return problems
}

// lineOf follows a path as far as the document goes.
func lineOf(node *yaml.Node, path []string) int {
	if len(path) == 0 {
		return node.Line
	}
	for i, child := range node.Content {
		switch {
		case node.Kind == yaml.SequenceNode && strconv.Itoa(i) == path[0]:
			return lineOf(child, path[1:])
		case node.Kind == yaml.MappingNode && i%2 == 0 && child.Value == path[0] && len(path) == 1:
			return child.Line
		case node.Kind == yaml.MappingNode && i%2 == 0 && child.Value == path[0]:
			return lineOf(node.Content[i+1], path[1:])
		}
	}
	return node.Line
}
