package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"time"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/cast/atomicfile"
)

// JUnit returns a reporter that writes a file for a CI system's test view, with
// a suite for each cell. It keeps to both Ant's schema and Jenkins's.
func JUnit(file string, total int) Reporter {
	return &junit{file: file, left: total, began: time.Now(), byName: map[string]*testSuite{}}
}

type junit struct {
	XMLName xml.Name     `xml:"testsuites"`
	Suites  []*testSuite `xml:"testsuite"`

	file   string
	left   int
	began  time.Time
	byName map[string]*testSuite
}

type testSuite struct {
	ID         int        `xml:"id,attr"`
	Package    string     `xml:"package,attr"`
	Name       string     `xml:"name,attr"`
	Hostname   string     `xml:"hostname,attr"`
	Timestamp  string     `xml:"timestamp,attr"`
	Tests      int        `xml:"tests,attr"`
	Failures   int        `xml:"failures,attr"`
	Errors     int        `xml:"errors,attr"`
	Skipped    int        `xml:"skipped,attr"`
	Time       seconds    `xml:"time,attr"`
	Properties struct{}   `xml:"properties"`
	Cases      []testCase `xml:"testcase"`
	Out        struct{}   `xml:"system-out"`
	Err        struct{}   `xml:"system-err"`
}

type testCase struct {
	Name    string   `xml:"name,attr"`
	Class   string   `xml:"classname,attr"`
	Time    seconds  `xml:"time,attr"`
	Skipped *outcome `xml:"skipped"`
	Error   *outcome `xml:"error"`
	Failure *outcome `xml:"failure"`
}

type outcome struct {
	Type    string `xml:"type,attr,omitempty"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

type seconds time.Duration

func (s seconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.3f", time.Duration(s).Seconds()), nil
}

func (j *junit) Add(r Result) error {
	name := "recordings"
	if r.Cell != (cast.Cell{}) {
		name = OneLine(r.Cell.String())
	}
	suite := j.byName[name]
	if suite == nil {
		suite = &testSuite{ID: len(j.Suites), Package: "shellac", Name: name, Hostname: "localhost", Timestamp: j.began.UTC().Format("2006-01-02T15:04:05")}
		j.byName[name], j.Suites = suite, append(j.Suites, suite)
	}
	c := testCase{Name: OneLine(cmp.Or(r.Scenario, r.Recording)) + r.repeatLabel(), Class: name, Time: seconds(r.Duration)}
	bad := &outcome{Type: string(r.Verdict), Message: r.Headline(), Text: Details(r)}
	switch r.Verdict {
	case Pass:
	case Skip, Known:
		c.Skipped = &outcome{Message: string(r.Verdict) + ": " + OneLine(r.Reason)}
		suite.Skipped++
	case Fail, Fixed:
		c.Failure = bad
		suite.Failures++
	case Error:
		c.Error = bad
		suite.Errors++
	}
	suite.Cases, suite.Time = append(suite.Cases, c), suite.Time+c.Time
	suite.Tests++
	j.left--
	return nil
}

func (j *junit) Close() error {
	if j.left > 0 {
		_ = j.Add(cutShort(j.left))
	}
	return atomicfile.Write(j.file, func(out io.Writer) error {
		_, err := io.WriteString(out, xml.Header)
		encoder := xml.NewEncoder(out)
		encoder.Indent("", "  ")
		return cmp.Or(err, encoder.Encode(j))
	})
}
