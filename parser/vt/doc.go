// Package vt turns a terminal's byte stream into tokens and into the text that
// a person would have seen.
//
// A [Tokenizer] splits a stream into text, controls and escape sequences, each
// with its byte offsets. A [Terminal] puts a screen behind one, follows
// xterm.js in how it moves the cursor and wraps, and can answer a shell's
// queries. A [Capture] reads rendered text from a point onwards, however much
// of it has scrolled away.
//
// Results never depend on how the stream is split into writes, and memory is
// bounded on any input. Colours and other attributes are not kept. Nothing here
// is safe for concurrent use.
package vt
