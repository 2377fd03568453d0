package importer

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/shellac-harness/shellac/cast"
)

// timing cuts a typescript into reads, by the file that `script -T` writes.
// Its lines are "delay count", or start with a type: O, I, S (signal) or H (header).
type timing struct {
	*pass
	files   []*os.File
	entries *bufio.Scanner
	number  int
	now     time.Duration
	logs    map[string]string
	// keys is the input's own log, if it has one and that is at hand.
	keys *bufio.Reader

	// The read that is being gathered is of want bytes.
	code     cast.Code
	want     int
	gathered []byte
	over     bool
}

func openTiming(p *pass) (*timing, error) {
	file, err := os.Open(p.Timing)
	if err != nil {
		return nil, fmt.Errorf("--timing: %w", err)
	}
	entries := bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	return &timing{pass: p, files: []*os.File{file}, entries: entries, logs: map[string]string{}}, nil
}

func (m *timing) close() {
	for _, f := range m.files {
		_ = f.Close()
	}
}

func (m *timing) write(t *terminal, data []byte) {
	for len(data) > 0 && m.err == nil {
		if m.want == 0 && !m.next(t) {
			m.note("the timing file ends before the typescript does")
			m.emit(t, m.now, cast.Output, data)
			return
		}
		n := min(m.want, len(data))
		m.gathered, m.want, data = append(m.gathered, data[:n]...), m.want-n, data[n:]
		if m.want == 0 {
			m.emit(t, m.now, m.code, m.gathered)
			m.gathered = m.gathered[:0]
		}
	}
}

// finish emits what is left, once the typescript has ended.
func (m *timing) finish(t *terminal) {
	if len(m.gathered) > 0 {
		m.emit(t, m.now, m.code, m.gathered)
	}
	if m.want > 0 || m.next(t) {
		m.note("the typescript ends before its timing file does")
	}
	m.gathered, m.over = nil, true
}

// next reads up to the next entry whose bytes are in the typescript.
func (m *timing) next(t *terminal) bool {
	for !m.over && m.err == nil && m.entries.Scan() {
		m.number++
		fields := strings.Fields(m.entries.Text())
		if len(fields) == 0 {
			continue
		} else if len(fields) == 2 && len(fields[0]) > 1 {
			fields = append([]string{"O"}, fields...)
		}
		fields = append(fields, "", "", "")
		delay, ok := parseSeconds([]byte(fields[1]))
		count, err := strconv.Atoi(fields[2])
		m.now += delay
		switch counted := ok && err == nil && count >= 0 && count <= MaxEntryBytes; {
		case ok && fields[0] == "H":
			m.header(t, fields[2], strings.TrimSpace(strings.Join(fields[3:], " ")))
		case ok && fields[0] == "S":
			var size cast.Size
			_, _ = fmt.Sscanf(fields[3]+" "+fields[4], "ROWS=%d COLS=%d", &size.Rows, &size.Cols)
			m.resize(t, m.now, size)
		case counted && fields[0] == "I" && m.logs["INPUT_LOG"] != m.logs["OUTPUT_LOG"]:
			m.input(t, count)
		case counted && (fields[0] == "O" || fields[0] == "I"):
			if m.code, m.want = cast.Code(fields[0][0]|0x20), count; count > 0 {
				return true
			}
		case m.entries.Scan():
			m.fail(fmt.Errorf("--timing: %s:%d: want \"delay count\" or \"O delay count\"", m.Timing, m.number))
		}
	}
	if err := m.entries.Err(); err != nil {
		m.fail(fmt.Errorf("--timing: %s: %w", m.Timing, err))
	}
	return false
}

func (m *timing) header(t *terminal, key, value string) {
	switch key {
	case "COLUMNS":
		t.size.Cols, _ = strconv.Atoi(value)
	case "LINES":
		t.size.Rows, _ = strconv.Atoi(value)
	case "INPUT_LOG", "OUTPUT_LOG":
		m.logs[key] = value
	}
}

// input takes keys from their own log. The name comes from the evidence, so
// only a typescript beside the timing file is read.
func (m *timing) input(t *terminal, count int) {
	name := filepath.Join(filepath.Dir(m.Timing), filepath.Base(m.logs["INPUT_LOG"]))
	if m.keys == nil {
		m.keys = bufio.NewReader(strings.NewReader(""))
		if info, err := os.Lstat(name); err == nil && info.Mode().IsRegular() {
			if file, err := os.Open(name); err == nil {
				in := bufio.NewReader(file)
				if header, _ := in.ReadSlice('\n'); strings.HasPrefix(string(header), scriptHeader) {
					m.keys = in
				}
				m.files = append(m.files, file)
			}
		}
	}
	keys, _ := io.ReadAll(io.LimitReader(m.keys, int64(count)))
	if m.emit(t, m.now, cast.Input, keys); len(keys) < count {
		m.note("left out the keys, as their log is not beside the timing file under its own name")
	}
}
