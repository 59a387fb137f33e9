package run

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"ropewalk/backend/artifact"
	"ropewalk/backend/ticket"
)

// plainSchema fails on all but the keywords that every agent and provider passes on, and returns the schema as JSON.
func plainSchema[T any](t *testing.T) string {
	t.Helper()
	d, err := newDecoder[T]()
	if err != nil {
		t.Fatal(err)
	}
	text, _ := json.Marshal(d.schema)
	var visit func(path string, node any)
	visit = func(path string, node any) {
		schema, _ := node.(map[string]any)
		if _, single := schema["type"].(string); !single {
			t.Errorf("%T%s has the type %v", *new(T), path, schema["type"])
		}
		for keyword, value := range schema {
			switch {
			case keyword == "items":
				visit(path+"[]", value)
			case keyword == "properties":
				for name, inner := range value.(map[string]any) {
					visit(path+"."+name, inner)
				}
			case !slices.Contains([]string{"type", "description", "enum", "required"}, keyword):
				t.Errorf("%T%s uses %s", *new(T), path, keyword)
			}
		}
	}
	var root any
	if err := json.Unmarshal(text, &root); err != nil {
		t.Fatal(err)
	}
	visit("", root)
	return string(text)
}

func TestPlanningSchemasArePlain(t *testing.T) {
	plainSchema[artifact.Qualification](t)
	plainSchema[artifact.Questionnaire](t)
	plainSchema[artifact.Interview](t)
	plainSchema[artifact.Spec](t)
	plainSchema[artifact.Diagnosis](t)
	plainSchema[artifact.Blueprint](t)
	plainSchema[artifact.Expansion](t)
	plainSchema[artifact.Audit](t)
	plainSchema[artifact.Review](t)
}

func TestAModelIsOfferedOnlyWhatItMayWrite(t *testing.T) {
	schemas := plainSchema[artifact.Qualification](t) + plainSchema[artifact.Blueprint](t)
	for text, want := range map[string]bool{`["feature","bug","chore"]`: true, `"guidance"`: true, `"auto"`: false, `"cause"`: false, `"evidence"`: false} {
		if strings.Contains(schemas, text) != want {
			t.Errorf("%s should be offered: %t, in %s", text, want, schemas)
		}
	}
}

func TestNestedEnumerationsKeepTheirDescriptions(t *testing.T) {
	type inner struct {
		Lane  *ticket.Lane  `json:"lane,omitempty" jsonschema:"The one."`
		Lanes []ticket.Lane `json:"lanes" jsonschema:"The others."`
	}
	schema := plainSchema[struct {
		Rows []*inner `json:"rows"`
	}](t)
	const lanes = `"enum":["manual","auto","loop"]`
	for _, want := range []string{`"lane":{"type":"string","description":"The one.",` + lanes + `}`, `"items":{"type":"string",` + lanes + `},"description":"The others."`} {
		if !strings.Contains(schema, want) {
			t.Errorf("%s is missing from %s", want, schema)
		}
	}
}
