package config

import (
	"maps"
	"slices"
	"strings"
)

// Sifted is a layer that came from an import, sorted by what may be done with it.
type Sifted struct {
	// Kept may apply at once. Commands must be approved first.
	Kept, Commands Layer
	// Refused lists the keys that would loosen what lies beneath.
	Refused []string
}

// Sift gives an imported layer no more say than a repository's file has, since anyone may have written either.
func Sift(beneath Layers, scope Scope, layer Layer) (Sifted, error) {
	if len(layer) == 0 {
		return Sifted{Kept: layer}, nil
	}
	sifted := Sifted{Kept: Layer{}, Commands: Layer{}}
	restricted, err := resolve(beneath, &Resolved{})
	if err != nil {
		return sifted, err
	}
	free := newTable(&Resolved{})
	for _, key := range slices.Sorted(maps.Keys(layer)) {
		asked, err := free.applyText(Source(scope), key, layer[key])
		if err != nil {
			return sifted, err
		}
		switch granted, refusal := restricted.applyText(SourceRepository, key, layer[key]); {
		case strings.HasPrefix(asked.key, "deploy") || asked.key == "health":
			// These are no part of a setup plan, so there is nothing to approve them in.
			sifted.Refused = append(sifted.Refused, asked.key)
		case asked.group == groupCommands:
			sifted.Commands[asked.key] = layer[key]
		case asked.key == "intake" || refusal == nil && granted.value.text() == asked.value.text():
			sifted.Kept[asked.key] = layer[key]
		default:
			sifted.Refused = append(sifted.Refused, asked.key)
		}
	}
	return sifted, nil
}
