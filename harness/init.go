package harness

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/golden"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

//go:embed starter
var starter embed.FS

const starterTest = `package %s

import (
	"net/http"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/abtest"
	"github.com/agentbrowse-go/agentbrowse/engine"
)

// TestScenarios runs fixtures/scenarios against golden. ABTEST_BACKEND=both adds
// Chrome, and ABTEST_UPDATE=1 accepts new outcomes.
func TestScenarios(t *testing.T) { abtest.Run(t, ".") }

// TestSignInPage drives a page from Go, and reads it back with goquery. Your own
// app's handler can take the place of the file server.
func TestSignInPage(t *testing.T) {
	abtest.Each(t, func(t *testing.T) {
		s := abtest.Open(t, http.FileServer(http.Dir("fixtures/pages")), "/example/login.html")
		email := abtest.Target(t, s, "Email")
		if _, err := s.Act(t.Context(), engine.ActRequest{Target: email.Ref, Action: engine.Fill, Value: "sam@mail.test"}); err != nil {
			t.Fatal(err)
		}
		if got := abtest.Page(t, s).Find("#email").AttrOr("value", ""); got != "sam@mail.test" {
			t.Errorf("the field holds %%q", got)
		}
	})
}
`

// Schema returns the JSON Schema of scenario files, for editors.
func Schema() []byte { return scenario.Schema() }

// SuiteSchema returns that of fixtures/suite.yaml.
func SuiteSchema() []byte { return scenario.SuiteSchema() }

// A StarterFile is one file of a new suite.
type StarterFile struct {
	Path string
	// Kept is set if a file was there already, and was left as it is.
	Kept bool
}

// Init writes a working suite into dir, and overwrites nothing. It returns the
// files that it dealt with, also with an error.
func Init(ctx context.Context, dir string) (files []StarterFile, err error) {
	add := func(name string, data []byte) error {
		file := StarterFile{Path: filepath.Join(dir, filepath.FromSlash(name))}
		file.Kept = exists(file.Path)
		if !file.Kept {
			if err := golden.Write(file.Path, data); err != nil {
				return err
			}
		}
		files = append(files, file)
		return nil
	}
	var names []string
	err = fs.WalkDir(starter, "starter", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, _ := starter.ReadFile(path) // it was just listed
		path = strings.TrimPrefix(path, "starter/")
		if file, ok := strings.CutPrefix(path, scenariosDir+"/"); ok {
			names = append(names, nameOf(file))
		}
		return add(path, data)
	})
	if err == nil {
		test := fmt.Appendf(nil, starterTest, testPackage(dir))
		err = errors.Join(add("fixtures/scenario.schema.json", Schema()), add("scenarios_test.go", test))
	}
	if err != nil {
		return files, err
	}
	goldens, err := starterGoldens(ctx, dir, names)
	return append(files, goldens...), err
}

// starterGoldens come from running the scenarios, so they are never out of date.
func starterGoldens(ctx context.Context, dir string, names []string) (files []StarterFile, err error) {
	suite, err := Open(dir, Options{Update: true})
	if err != nil {
		return nil, err
	}
	defer suite.Close()
	for _, name := range names {
		file := StarterFile{Path: suite.goldenPath(name)}
		file.Kept = exists(file.Path)
		if !file.Kept {
			if result := suite.RunScenario(ctx, Backends{{Sim, simdom.Backend{}}}, name)[0]; result.Status == Fail {
				return files, errors.New(strings.Join(result.Failures, "\n"))
			}
		}
		files = append(files, file)
	}
	return files, nil
}

// testPackage names an external test package that can stand beside dir's Go files.
func testPackage(dir string) string {
	entries, _ := os.ReadDir(dir) // without them there is nothing to agree with
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".go" {
			continue
		}
		source := filepath.Join(dir, entry.Name())
		file, err := parser.ParseFile(token.NewFileSet(), source, nil, parser.PackageClauseOnly|parser.ParseComments)
		// A file with a build constraint may be a generator, in a package of its own.
		if err == nil && (len(file.Comments) == 0 || file.Comments[0].List[0].Text != "//go:build ignore") {
			return strings.TrimSuffix(file.Name.Name, "_test") + "_test"
		}
	}
	return "scenarios_test"
}
