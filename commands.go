// Package podium holds the slash commands, as Discord takes them.
package podium

import _ "embed"

// Commands is commands.json.
//
//go:embed commands.json
var Commands []byte
