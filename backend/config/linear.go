package config

import (
	"strings"

	"gopkg.in/yaml.v3"
)

func linearAPI(target *string) field[string] {
	*target = "https://api.linear.app/graphql"
	parse := func(node *yaml.Node) (string, error) {
		if address := strings.TrimSpace(node.Value); safeForTokens(address) {
			return address, nil
		}
		return "", expected(node, "an https URL, such as https://api.linear.app/graphql")
	}
	return field[string]{target: target, kind: "url", parse: parse, format: func(address string) string { return address }}
}
