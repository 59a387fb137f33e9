package run

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"ropewalk/backend/artifact"

	"github.com/google/jsonschema-go/jsonschema"
)

// decoder checks a tool's arguments, which most agents pass on unchecked.
type decoder[T any] struct {
	schema   *jsonschema.Schema
	resolved *jsonschema.Resolved
}

func newDecoder[T any]() (*decoder[T], error) {
	enumerations := map[reflect.Type]*jsonschema.Schema{}
	findEnumerations(reflect.TypeFor[T](), enumerations, map[reflect.Type]bool{})
	schema, err := jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: enumerations})
	if err != nil {
		return nil, err
	}
	if loosen(schema); schema.Type != "object" {
		return nil, fmt.Errorf("the result of a run must be a struct, not %s", reflect.TypeFor[T]())
	}
	resolved, err := schema.Resolve(nil)
	return &decoder[T]{schema, resolved}, err
}

func findEnumerations(t reflect.Type, found map[reflect.Type]*jsonschema.Schema, seen map[reflect.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		findEnumerations(t.Elem(), found, seen)
	case reflect.Struct:
		for field := range t.Fields() {
			findEnumerations(field.Type, found, seen)
		}
	case reflect.String:
		// Naming the method with a constant keeps the linker able to drop unused methods.
		values := reflect.Zero(t).MethodByName("Choices")
		if !values.IsValid() {
			values = reflect.Zero(t).MethodByName("Values")
		}
		if values.IsValid() {
			found[t] = &jsonschema.Schema{Type: "string"}
			for _, value := range values.Call(nil)[0].Seq2() {
				found[t].Enum = append(found[t].Enum, value.String())
			}
		}
	default:
	}
}

// unlisted is the description of an optional field that only the app writes.
const unlisted = "-"

// loosen allows unknown fields, and gives each value one type, since some model providers refuse a list of them.
func loosen(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	if len(schema.Types) == 2 && schema.Types[0] == "null" {
		schema.Type, schema.Types = schema.Types[1], nil
	}
	if extra := schema.AdditionalProperties; extra != nil && extra.Not != nil {
		schema.AdditionalProperties = nil
	}
	maps.DeleteFunc(schema.Properties, func(_ string, field *jsonschema.Schema) bool { return field.Description == unlisted })
	for _, inner := range append(slices.Collect(maps.Values(schema.Properties)), schema.Items, schema.AdditionalProperties) {
		loosen(inner)
	}
}

// dropNulls treats a null field as a missing one, which is what models mean by it.
func dropNulls(value any) {
	switch value := value.(type) {
	case map[string]any:
		maps.DeleteFunc(value, func(_ string, inner any) bool { return inner == nil })
		for _, inner := range value {
			dropNulls(inner)
		}
	case []any:
		for _, inner := range value {
			dropNulls(inner)
		}
	}
}

func (d *decoder[T]) decode(arguments json.RawMessage) (value T, err error) {
	if len(arguments) > artifact.MaxSize {
		return value, errors.New("it is larger than the limit of 2 MB")
	}
	if len(arguments) == 0 || string(arguments) == "null" {
		arguments = json.RawMessage("{}")
	}
	var tree any
	if err := json.Unmarshal(arguments, &tree); err != nil {
		return value, err
	}
	dropNulls(tree)
	if err := d.resolved.Validate(tree); err != nil {
		return value, err
	}
	if err := json.Unmarshal(arguments, &value); err != nil {
		return value, err
	}
	if checked, ok := any(&value).(interface{ Validate() error }); ok {
		return value, checked.Validate()
	}
	return value, nil
}
