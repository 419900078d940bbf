package report

import (
	"encoding/xml"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/harness"
)

// A JUnit reporter writes the XML that CI servers read: a test suite for each
// backend, and a test case for each result.
type JUnit struct {
	w      io.Writer
	suites []*junitSuite
}

type junitCounts struct {
	Name     string  `xml:"name,attr"`
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Skipped  int     `xml:"skipped,attr"`
	Time     seconds `xml:"time,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name      string        `xml:"name,attr"`
	Classname string        `xml:"classname,attr"`
	File      string        `xml:"file,attr,omitempty"`
	Time      seconds       `xml:"time,attr"`
	Failure   *junitMessage `xml:"failure"`
	Skipped   *junitMessage `xml:"skipped"`
	Output    string        `xml:"system-out,omitempty"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// seconds are written without an exponent, which some servers can't read.
type seconds float64

func (s seconds) MarshalText() ([]byte, error) {
	return strconv.AppendFloat(nil, float64(s), 'f', 3, 64), nil
}

// NewJUnit returns a reporter that writes to w when it finishes.
func NewJUnit(w io.Writer) *JUnit { return &JUnit{w: w} }

// Add notes a scenario's results, without their steps.
func (j *JUnit) Add(results []harness.Result) error {
	for _, r := range results {
		suite := j.suite("abtest." + string(r.Backend))
		c := junitCase{Name: r.Scenario, Classname: suite.Name, File: filepath.ToSlash(r.File), Time: seconds(r.Duration.Seconds())}
		if r.Run > 1 {
			c.Name += "#" + strconv.Itoa(r.Run)
		}
		c.Output = strings.Join(r.Notes, "\n")
		for _, address := range r.Refused {
			c.Output += "\nrefused " + address
		}
		c.Output = Printable(strings.TrimSpace(c.Output))
		switch r.Status {
		case harness.Fail:
			text := clip(Printable(strings.Join(r.Failures, "\n")))
			first, _, _ := strings.Cut(text, "\n")
			c.Failure = &junitMessage{Message: first, Text: text}
			suite.Failures++
		case harness.Skip:
			c.Skipped, c.Output = &junitMessage{Message: c.Output}, ""
			suite.Skipped++
		}
		suite.Tests++
		suite.Time += c.Time
		suite.Cases = append(suite.Cases, c)
	}
	return nil
}

func (j *JUnit) suite(name string) *junitSuite {
	for _, suite := range j.suites {
		if suite.Name == name {
			return suite
		}
	}
	j.suites = append(j.suites, &junitSuite{junitCounts: junitCounts{Name: name}})
	return j.suites[len(j.suites)-1]
}

// Finish writes the file. A run that was cut short gets a failing case that says
// so, or a server would take the part for the whole.
func (j *JUnit) Finish(summary Summary) error {
	if summary.Left > 0 {
		suite := j.suite("abtest")
		failure := &junitMessage{Message: "interrupted: " + summary.String()}
		suite.Cases = []junitCase{{Name: "the whole run", Classname: suite.Name, Failure: failure}}
		suite.Tests, suite.Failures = 1, 1
	}
	all := junitSuites{junitCounts: junitCounts{Name: "abtest", Time: seconds(summary.Seconds)}, Suites: j.suites}
	for _, suite := range j.suites {
		all.Tests, all.Failures, all.Skipped = all.Tests+suite.Tests, all.Failures+suite.Failures, all.Skipped+suite.Skipped
	}
	data, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = io.WriteString(j.w, xml.Header+string(data)+"\n")
	}
	return err
}
