// Package openapi checks requests against Discord's published OpenAPI description. Only tests
// import it, which keeps the schema library out of the binary.
package openapi

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// Reference returns a sandbox's Validate for the description under $PODIUM_REFERENCE_DATA, or nil if that is not set.
var Reference = sync.OnceValue(func() func(route string, body []byte) error {
	if data := os.Getenv("PODIUM_REFERENCE_DATA"); data != "" {
		return Validator(filepath.Join(data, "discord-openapi", "openapi.json"))
	}
	return nil
})

// Validator checks requests against the description in a file. If that cannot be read, every request fails.
func Validator(file string) func(route string, body []byte) error {
	description, err := read(file)
	if err != nil {
		return func(string, []byte) error { return err }
	}
	return description.check
}

type description struct {
	document any
	mu       sync.Mutex
	compiler *jsonschema.Compiler // keeps what it has compiled
}

const resource = "urn:discord:openapi"

func read(file string) (*description, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	d := &description{compiler: jsonschema.NewCompiler()}
	if d.document, err = jsonschema.UnmarshalJSON(bytes.NewReader(data)); err != nil {
		return nil, err
	}
	d.compiler.DefaultDraft(jsonschema.Draft2020)
	return d, d.compiler.AddResource(resource, d.document)
}

// member walks down JSON objects by key, to nil if one is missing.
func member(value any, keys ...string) any {
	for _, key := range keys {
		parent, _ := value.(map[string]any)
		value = parent[key]
	}
	return value
}

func (d *description) check(route string, body []byte) error {
	method, path, _ := strings.Cut(strings.ToLower(route), " ")
	switch operation := member(d.document, "paths", path, method); {
	case operation == nil:
		return fmt.Errorf("there is no route %s", route)
	case member(operation, "requestBody") == nil:
		return nil
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err != nil {
		return err
	}
	// Discord's documentation has permissions as strings, and overrules the
	// description, which has them as integers.
	commands, _ := value.([]any)
	for _, command := range commands {
		if permissions, ok := member(command, "default_member_permissions").(string); ok && strings.Trim(permissions, "0123456789") == "" {
			command.(map[string]any)["default_member_permissions"] = json.Number(permissions)
		}
	}
	d.mu.Lock()
	schema, err := d.compiler.Compile(fmt.Sprintf("%s#/paths/%s/%s/requestBody/content/application~1json/schema",
		resource, url.PathEscape(strings.ReplaceAll(path, "/", "~1")), method))
	d.mu.Unlock()
	if err != nil {
		return err
	}
	return schema.Validate(value)
}
