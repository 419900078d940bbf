package scenario

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/leak"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// Read reads a scenario file, over its suite's defaults. An error starts with the file's
// path and line.
func Read(path string, defaults Settings) (s *Scenario, err error) {
	err = readFile(path, func(data []byte) (err error) {
		s, err = parse(data, defaults)
		return err
	})
	if err != nil {
		return nil, err
	}
	s.locate(path)
	return s, nil
}

// Parse reads the text of a scenario file. A mistake in it is an [*Error].
func Parse(data []byte) (s *Scenario, err error) {
	err = parseText(data, func(data []byte) (err error) {
		s, err = parse(data, Settings{})
		return err
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

func readFile(path string, parse func([]byte) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return err
	}
	err = parseText(data, parse)
	if mistake, ok := errors.AsType[*Error](err); ok {
		return fmt.Errorf("%s:%d: %s", path, mistake.Line, mistake.Message)
	}
	return err
}

func parseText(data []byte, parse func([]byte) error) error {
	err := parse(data)
	if err == nil {
		return nil
	}
	// Text pasted from a web page has these, and no editor shows them.
	for i, line := range bytes.Split(data, []byte("\n")) {
		if bytes.HasPrefix(bytes.TrimLeft(line, " -"), []byte("\u00a0")) || bytes.Contains(line, []byte(":\u00a0")) {
			if parse(bytes.ReplaceAll(data, []byte("\u00a0"), []byte(" "))) == nil {
				return errorf(i+1, "a no-break space stands where YAML needs a plain one; type the line's spaces again")
			}
			break
		}
	}
	return err
}

func parse(data []byte, defaults Settings) (*Scenario, error) {
	document, err := load(data)
	if err != nil {
		return nil, err
	}
	s := &Scenario{Settings: defaults.overridable(), HasVariables: bytes.Contains(data, []byte("$"))}
	err = decode(document, reflect.ValueOf(s).Elem(), "the scenario")
	if err == nil {
		s.inherit(defaults)
		err = cmp.Or(s.checkWorld(), s.checkSteps())
	}
	return s, withoutSecrets(err, document, defaults.Secrets)
}

// withoutSecrets keeps a message from quoting a secret that was typed in the wrong
// place, as its value for its name.
func withoutSecrets(err error, document *yaml.Node, inherited map[string]Secret) error {
	mistake, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	hide := func(value string) {
		if value != "" {
			mistake.Message = strings.ReplaceAll(mistake.Message, strconv.Quote(value), leak.Hidden)
		}
	}
	tree, _ := toWire(document) // what could be read is enough
	for _, secret := range tree.Get("secrets").Items {
		for _, value := range secret.Items {
			hide(value.Text)
		}
	}
	for _, secret := range inherited {
		for _, value := range secret {
			hide(value)
		}
	}
	return mistake
}

// RunsOn reports whether the scenario is for a backend.
func (s *Scenario) RunsOn(backend Backend) bool {
	return (s.Backends == nil || slices.Contains(s.Backends, backend)) && (backend == Chrome || !s.Steps[0].Starts())
}

// Starts reports whether the step starts the session by hand.
func (s *Step) Starts() bool { return s.Launch != nil || s.Attach != nil }

// SecretNames returns the secrets that the step names.
func (s *Step) SecretNames() []string {
	var names []string
	var from *Source
	var with With
	switch {
	case s.ProtectedFill != nil:
		return []string{s.ProtectedFill.Secret}
	case s.Match != nil:
		from = s.Match.From
	case s.Resolve != nil:
		with = s.Resolve.With
	case s.Fill != nil:
		from, with = s.Fill.From, s.Fill.With
	}
	if from != nil {
		for _, candidate := range from.Candidates {
			names = append(names, candidate.Secret)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(with)) {
		names = append(names, with[key].Secret)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

func (s *Step) planNames() []string {
	switch {
	case s.Resolve != nil:
		return s.Resolve.Plans
	case s.Fill != nil && s.Fill.Plan != "":
		return []string{s.Fill.Plan}
	}
	return nil
}

// checkSteps holds each name that a step uses to what was declared before it, so
// that a wrong one fails before anything is written.
func (s *Scenario) checkSteps() error {
	plans := map[string]bool{}
	for i := range s.Steps {
		step := &s.Steps[i]
		if i > 0 && step.Starts() {
			return errorf(step.Line, "%s starts the session, so it must be the first step", step.Name)
		}
		for _, name := range step.SecretNames() {
			if _, ok := s.Secrets[name]; !ok {
				return errorf(step.Line, `unknown secret %q; %s`, name, declare(name, s.Secrets, `declare it under "secrets"`))
			}
		}
		for _, name := range step.planNames() {
			if !plans[name] {
				return errorf(step.Line, `unknown plan %q; %s`, name, declare(name, plans, `name an earlier match with "as"`))
			}
		}
		if step.Match != nil && step.Match.As != "" {
			plans[step.Match.As] = true
		}
	}
	return nil
}

func declare[T any](name string, known map[string]T, cure string) string {
	if len(known) == 0 {
		return cure
	}
	return cure + ", or " + suggest(name, slices.Sorted(maps.Keys(known)))
}

func (s *Scenario) validate() error {
	switch {
	case len(s.Steps) == 0:
		return errors.New(`has no steps; add one, as "- observe:"`)
	case s.Page == "" && !s.Steps[0].Starts() && s.Steps[0].Navigate == nil:
		return errors.New(`needs "page": a file under fixtures/pages, or a URL`)
	case !s.RunsOn("sim") && !s.RunsOn(Chrome):
		return errors.New(`would run on no backend; list sim or chrome under "backends" (launch and attach need chrome)`)
	}
	return nil
}

func (s *Step) validate() error {
	switch {
	case s.Navigate != nil && *s.Navigate == "":
		return errors.New("needs a page or a URL")
	case s.Eval != nil && *s.Eval == "":
		return errors.New("needs a script")
	case s.SaveState != nil:
		return CheckStateName(*s.SaveState)
	}
	return nil
}

func (a *Answer) validate() error {
	if (a.Data.Kind == wire.Absent) == (a.Error == "") {
		return errors.New(`needs either "data" or "error" in each answer`)
	}
	return nil
}

func (s *Subject) validate() error {
	if (s.Target == nil) == (s.Form == nil) {
		return errors.New(`needs either "target" or "form"`)
	}
	return nil
}

func (m *Match) validate() error {
	if m.From == nil {
		return errors.New(`needs "from": a map of keys to values, or a list of candidates`)
	}
	return m.Subject.validate()
}

func (f *Fill) validate() error {
	if (f.From == nil) == (f.Plan == "") {
		return errors.New(`needs either "plan" or "from"`)
	}
	return f.Subject.validate()
}

func (c *Check) validate() error {
	if len(c.Values) == 0 && len(c.Text) == 0 && c.Request == nil {
		return errors.New(`checks nothing; give it "values", "text" or "request", and put quotes around a selector that starts with #`)
	}
	if slices.ContainsFunc(c.Text, func(text string) bool { return strings.TrimSpace(text) == "" }) {
		return errors.New(`has an empty "text", which any page has; give the words to look for`)
	}
	return nil
}

// methods are HTTP's, and WebDAV's.
var methods = strings.Fields("GET POST PUT PATCH DELETE HEAD OPTIONS QUERY PROPFIND PROPPATCH MKCOL COPY MOVE LOCK UNLOCK REPORT SEARCH")

// validate refuses what no request has, as "count: 0" would always hold for it.
func (r *Request) validate() error {
	switch method := strings.ToUpper(r.Method); {
	case strings.ContainsAny(r.Path, "?#") || strings.Contains(r.Path, "://"):
		return errors.New(`has more than a path under "path"; put the host under "host", and the query's fields under "form"`)
	case strings.ContainsAny(r.Host, "/ "):
		return errors.New(`has more than a host under "host"; write it as pay.test`)
	case r.Count != nil && *r.Count == 0 && method != "" && !slices.Contains(methods, method):
		return fmt.Errorf("has the unknown method %q; %s", r.Method, suggest(method, methods))
	}
	return nil
}
