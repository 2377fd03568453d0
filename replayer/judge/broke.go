package judge

// Faults of a subject that gave no answers to judge.
const (
	// Crash means that it ended, or panicked, with work left to do.
	Crash Kind = "crash"
	// Hang means that it did not finish in time.
	Hang Kind = "hang"
	// Flood means that it sent more than any answer could need.
	Flood Kind = "flood"
	// BadLine means that it sent a line that is not of the protocol.
	BadLine Kind = "bad-line"
)

// ChunkingDiffers means that a parser's answers change with how the same bytes
// are split into reads.
const ChunkingDiffers Kind = "chunking-differs"
