package main

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"text/template"
)

// A job is one scenario, as abtest and as the peers are told it.
type job struct {
	name string
	page []byte
	// steps are the scenario file without its page.
	steps string
	// values are what the steps write, by selector.
	values map[string]string
	// scripts are the files that the page loads, by path.
	scripts map[string][]byte
	// rendersLate is set if the form appears only after the page has loaded.
	rendersLate bool
	// keys is set if a key is pressed for each character.
	keys bool
}

const loginSteps = `
secrets:
  account: {username: jane@example.com, password: correct-horse-9}
steps:
  - observe:
    expect: {fillableForms: [{purpose: login, loginStep: full}]}
  - protected_fill: {form: login, secret: account}
  - check: {values: {"#email": jane@example.com, "#password": correct-horse-9}}
`

const checkoutSteps = `
secrets:
  visa: {cardholder: Jane Doe, pan: "4111111111111111", exp_month: "12", exp_year: "2030", cvv: "737"}
steps:
  - observe:
    expect: {fillableForms: [{purpose: payment_card}]}
  - protected_fill: {form: payment_card, secret: visa}
  - check: {values: {"#ccname": Jane Doe, "#ccnum": "4111111111111111", "#ccmm": "12", "#cccvc": "737"}}
`

const reactSteps = `
steps:
  - observe:
  - act: {target: Email, action: fill, value: jane@example.com}
  - act: {target: Company, action: fill, value: Initech}
  - check: {values: {"[name=email]": jane@example.com, "[name=company]": Initech}}
`

// shopJobs returns the login and checkout jobs, on the pages in a folder or,
// if there is no such folder, on generated ones. It says which.
func shopJobs(pages string) (jobs []job, generated bool, err error) {
	jobs = []job{
		{name: "login", steps: loginSteps, values: map[string]string{
			"#email": "jane@example.com", "#password": "correct-horse-9",
		}},
		{name: "checkout", steps: checkoutSteps, values: map[string]string{
			"#ccname": "Jane Doe", "#ccnum": "4111111111111111", "#ccmm": "12", "#ccyy": "2030", "#cccvc": "737",
		}},
	}
	_, err = os.Stat(pages)
	generated = errors.Is(err, fs.ErrNotExist)
	for i := range jobs {
		if file := jobs[i].name + ".html"; generated {
			jobs[i].page, err = generatePage(file)
		} else {
			jobs[i].page, err = os.ReadFile(filepath.Join(pages, file))
		}
		if err != nil {
			return nil, false, err
		}
	}
	return jobs, generated, nil
}

//go:embed pages/shop.tmpl
var shopTemplate string

func generatePage(name string) ([]byte, error) {
	type field struct{ ID, Label, Type, Autocomplete string }
	pages, err := template.New("shop").Funcs(template.FuncMap{
		"field": func(id, label, kind, autocomplete string) field { return field{id, label, kind, autocomplete} },
	}).Parse(shopTemplate)
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = pages.ExecuteTemplate(&page, name, nil)
	return page.Bytes(), err
}

// frameworkPages is where the framework fixtures' pages are in the repository.
const frameworkPages = "fixtures/frameworks/fixtures/pages"

// reactJobs returns the jobs on the React sign-up form among the framework
// fixtures' pages: one sets each value at once, and one types it.
func reactJobs(pages string) ([]job, error) {
	page, pageErr := os.ReadFile(filepath.Join(pages, "react", "signup.html"))
	library, libraryErr := os.ReadFile(filepath.Join(pages, "lib", "react.js"))
	filled := job{
		name: "react", page: page, steps: reactSteps, rendersLate: true,
		values:  map[string]string{"[name=email]": "jane@example.com", "[name=company]": "Initech"},
		scripts: map[string][]byte{"lib/react.js": library},
	}
	typed := filled
	typed.name, typed.keys = "react-keys", true
	typed.steps = strings.ReplaceAll(reactSteps, "action: fill", "action: type")
	return []job{filled, typed}, errors.Join(pageErr, libraryErr)
}

// A suite is a folder with many scenarios of one job, each on a page of its own.
type suite struct {
	job
	dir   string
	pages []string
}

func (s suite) site() string { return filepath.Join(s.dir, "fixtures", "pages") }

// writeSuite writes n scenarios without goldens. The pages differ in their title
// and their text, so nothing that was worked out for one page fits the next.
func writeSuite(dir string, j job, n int) (suite, error) {
	s := suite{job: j, dir: dir}
	for path, code := range j.scripts {
		if err := writeFile(filepath.Join(s.site(), path), code); err != nil {
			return s, err
		}
	}
	for i := range n {
		name := fmt.Sprintf("%s-%05d", j.name, i)
		page := bytes.Replace(j.page, []byte("<title>"), fmt.Appendf(nil, "<title>Visit no%d: ", i), 1)
		page = fmt.Appendf(bytes.Clone(page), "<p>This is visit no%d.</p>\n", i)
		s.pages = append(s.pages, name+".html")
		err := errors.Join(
			writeFile(filepath.Join(s.site(), name+".html"), page),
			writeFile(filepath.Join(dir, "fixtures", "scenarios", name+".yaml"), []byte("page: "+name+".html"+j.steps)))
		if err != nil {
			return s, err
		}
	}
	return s, nil
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
