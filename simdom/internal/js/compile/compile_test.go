package compile_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
)

func TestTheSameTextIsCompiledOnce(t *testing.T) {
	first, _ := compile.Script("1 + 1")
	again, _ := compile.Script(strings.Join([]string{"1", "1"}, " + "))
	module, _ := compile.Module("1 + 1")
	if first != again || first == module {
		t.Errorf("got %p and %p for the script and %p for the module", first, again, module)
	}
}

func TestTheCacheIsBounded(t *testing.T) {
	first, _ := compile.Script("2 + 2")
	for _, letter := range "abcdefghijklmnopq" {
		if _, err := compile.Script("//" + strings.Repeat(string(letter), 1<<20)); err != nil {
			t.Fatal(err)
		}
	}
	if again, _ := compile.Script("2 + 2"); again == first {
		t.Error("17 MiB of other scripts did not push it out")
	}
}

func TestAModuleListsItsStaticImports(t *testing.T) {
	unit, err := compile.Module(`import a from "./a.js"; export * from "b"; import "c"; await import("./later.js")`)
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"./a.js", "b", "c"}; !slices.Equal(unit.Imports, want) || !unit.Async {
		t.Errorf("got imports %q and async %t, want %q and true", unit.Imports, unit.Async, want)
	}
}

func TestCodeThatWouldOverflowTheStackIsRefused(t *testing.T) {
	for _, link := range []string{"[", "{", "!", "a=", "a=>", "a+", "a.", "if(a)", "new "} {
		for _, as := range []func(string) (*compile.Unit, error){compile.Script, compile.Module} {
			_, err := as(strings.Repeat(link, 60_000) + "a")
			if bad, ok := errors.AsType[*compile.SyntaxError](err); !ok || !bad.Unsupported {
				t.Errorf("a chain of %q gave %v", link, err)
			}
		}
	}
}

func FuzzCompile(f *testing.F) {
	for _, seed := range []string{"", "s += s", "new Array(...n)", "for (k in o);", "{ function f() {} }", "await 0\r\nawait 1", "import('x')", "(((", "a?.b && c"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, as := range []func(string) (*compile.Unit, error){compile.Script, compile.Module} {
			unit, err := as(source)
			if _, named := errors.AsType[*compile.SyntaxError](err); !named && (err != nil || unit.Program == nil) {
				t.Errorf("got neither a program nor a syntax error: %v", err)
			}
		}
	})
}
