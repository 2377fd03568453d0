// Package parser reads a terminal's byte stream and reports the commands in
// it: what was submitted, what it printed and how it ended.
//
// A [Parser] is an [io.Writer]. Give it everything that the shell writes, in
// pieces of any size, and it calls back as commands start and end. It reads
// the marks of OSC 633 and OSC 133, but takes them as evidence and not as
// truth: it keeps a screen of its own, and checks them against what a person
// would have seen there. Where the stream does not say how a command ended,
// Exit is nil; it is never guessed.
//
// The stream alone is enough. Three more things help, where the caller has
// them: the terminal's size ([Options], [Parser.Resize]), the keys that were
// typed ([Parser.Input]) and the nonce that the shell was started with.
//
// Memory is bounded on any input, and answers do not depend on how the stream
// is split into writes. A Parser is not safe for concurrent use.
//
// [Naive] is the simple reading that many coding agents use. It is here to be
// compared with, and is wrong on purpose.
package parser
