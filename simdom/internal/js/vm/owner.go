package vm

import (
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/google/pprof/profile"
)

// An owner is the number of a browser in Go's heap profile.
//
// Go has one heap, and records nothing about an allocation but the stack that
// made it. So scripts run below a chain of calls that spells their owner in binary.
type owner uint

const (
	// nobody has what is not a script's.
	nobody owner = iota
	// someScript has what a script made on a stack too deep to be recorded whole.
	someScript
	firstOwner
)

// owners keeps the numbers small, as each one adds stacks to the profile.
var owners struct {
	sync.Mutex
	issued owner
	free   []owner
}

// newOwner returns a number that is the budget's for as long as anything refers to it.
func newOwner(b *Budget) owner {
	owners.Lock()
	defer owners.Unlock()
	if len(owners.free) == 0 {
		owners.free = append(owners.free, firstOwner+owners.issued)
		owners.issued++
	}
	o := owners.free[len(owners.free)-1]
	owners.free = owners.free[:len(owners.free)-1]
	runtime.AddCleanup(b, releaseOwner, o)
	return o
}

func releaseOwner(o owner) {
	owners.Lock()
	defer owners.Unlock()
	owners.free = append(owners.free, o)
}

// chargeTo calls f, and makes what it allocates the owner's.
func chargeTo(o owner, f func()) { spell(o, f) }

// chargeNobody calls f, whose allocations are not the running script's.
func chargeNobody(f func()) { f() }

func spell(o owner, f func()) {
	switch {
	case o == 1:
		f()
	case o%2 == 0:
		spellZero(o/2, f)
	default:
		spellOne(o/2, f)
	}
}

func spellZero(rest owner, f func()) { spell(rest, f) }

func spellOne(rest owner, f func()) { spell(rest, f) }

// ownerOf reads a stack, innermost call first.
func ownerOf(stack []*profile.Location) owner {
	here := reflect.TypeFor[owner]().PkgPath() + "."
	var names []string
	for _, location := range stack {
		for _, line := range location.Line {
			names = append(names, strings.TrimPrefix(line.Function.Name, here))
		}
	}
	spelled := owner(1)
	for _, name := range names {
		switch name {
		case "spellZero":
			spelled *= 2
		case "spellOne":
			spelled = 2*spelled + 1
		case "chargeTo":
			return spelled
		case "chargeNobody":
			return nobody
		}
	}
	if slices.Contains(names, "github.com/dop251/goja.(*vm).run") {
		return someScript
	}
	return nobody
}
