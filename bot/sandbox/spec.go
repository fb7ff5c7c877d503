package sandbox

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// spec is Discord's OpenAPI description. A nil one accepts everything.
type spec struct {
	mu       sync.Mutex
	compiler *jsonschema.Compiler
	schemas  map[Route]*jsonschema.Schema
	hasBody  map[Route]bool
}

// specs holds one loader per path, so that all sandboxes share the work.
var specs sync.Map

const specName = "urn:discord:openapi"

func loadSpec(path string) (*spec, error) {
	if path == "" {
		return nil, nil
	}
	load, _ := specs.LoadOrStore(path, sync.OnceValues(func() (*spec, error) { return readSpec(path) }))
	description, err := load.(func() (*spec, error))()
	if err != nil {
		return nil, fmt.Errorf("read the OpenAPI description %s: %w", path, err)
	}
	return description, nil
}

func readSpec(path string) (*spec, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	s := &spec{compiler: jsonschema.NewCompiler(), schemas: map[Route]*jsonschema.Schema{}, hasBody: map[Route]bool{}}
	for route := range operations {
		method, path := route.split()
		described := member(document, "paths", path, method)
		if described == nil {
			return nil, fmt.Errorf("it has no route %s", route)
		}
		s.hasBody[route] = member(described, "requestBody") != nil
	}
	s.compiler.DefaultDraft(jsonschema.Draft2020)
	return s, s.compiler.AddResource(specName, document)
}

// member walks down JSON objects by key, to nil if one is missing.
func member(value any, keys ...string) any {
	for _, key := range keys {
		parent, _ := value.(object)
		value = parent[key]
	}
	return value
}

func (r Route) split() (method, path string) {
	method, path, _ = strings.Cut(string(r), " ")
	return strings.ToLower(method), path
}

func (s *spec) schema(route Route) (*jsonschema.Schema, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if schema := s.schemas[route]; schema != nil {
		return schema, nil
	}
	method, path := route.split()
	schema, err := s.compiler.Compile(fmt.Sprintf("%s#/paths/%s/%s/requestBody/content/application~1json/schema",
		specName, url.PathEscape(strings.ReplaceAll(path, "/", "~1")), method))
	s.schemas[route] = schema
	return schema, err
}

func (s *spec) check(route Route, body []byte) *refusal {
	if s == nil || !s.hasBody[route] {
		return nil
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err != nil {
		return errInvalidJSON
	}
	// Discord's documentation has permissions as strings, and overrules the
	// description, which has them as integers.
	commands, _ := value.([]any)
	for _, command := range commands {
		if permissions, ok := member(command, "default_member_permissions").(string); ok && isID(permissions) {
			command.(object)["default_member_permissions"] = json.Number(permissions)
		}
	}
	schema, err := s.schema(route)
	if err == nil {
		err = schema.Validate(value)
	}
	if err != nil {
		return invalid("body", "does not fit the OpenAPI description: %.1500s", err)
	}
	return nil
}
