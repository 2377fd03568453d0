package scenarios

import _ "embed"

// Schema is the JSON Schema of a scenario file, for editors.
//
//go:embed scenario.schema.json
var Schema string
