// Package protocol has both sides of the parser protocol: JSON lines on the
// standard input and output of one long-lived process, for many recordings in turn.
//
//	→ {"type":"start","cols":80,"rows":24,"nonce":"…"}
//	→ {"type":"output","data":"…"}  {"type":"input","data":"…"}  {"type":"resize","cols":40,"rows":24}
//	→ {"type":"end"}
//	← {"type":"command","command":"…","output":"…","exit":0,"status":"finished"}
//	← {"type":"done"}
//
// Data is base64. Both sides ignore unknown types and keys.
package protocol

import "github.com/shellac-harness/shellac/parser"

// request is a line to a parser.
type request struct {
	Type string `json:"type"`
	Cols int    `json:"cols,omitempty"`
	Rows int    `json:"rows,omitempty"`
	// Nonce is in every start, so that a parser need not test for the key.
	Nonce *string `json:"nonce,omitempty"`
	Data  []byte  `json:"data,omitempty"`
	// Exited says, in an end, that the shell itself ended.
	Exited bool `json:"exited,omitempty"`
}

// answer is a parser's line for one command.
type answer struct {
	Type string `json:"type"`
	parser.Command
	Offset int64 `json:"offset"`
}

// done is a parser's last line for a recording.
type done struct {
	Type string `json:"type"`
	// KnowsNonce asks to be judged on marks that a command printed.
	KnowsNonce bool `json:"knowsNonce,omitempty"`
}
