package golden

import (
	"embed"
	"io/fs"
)

//go:embed corpus
var corpus embed.FS

// Corpus returns the built-in recordings of real shells, each beside the
// reference parser's golden.
func Corpus() fs.FS {
	files, _ := fs.Sub(corpus, "corpus")
	return files
}
