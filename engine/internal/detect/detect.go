// Package detect decides what each field of a page means, and which fields make
// up a login, a payment card or an identity.
//
// It works in three steps. Each field gets votes from its own texts and
// attributes (field.go, roles.go, surroundings.go). Its neighbours and headings settle
// what those leave open (group.go, neighbours.go, cardgaps.go, codes.go, dates.go).
// Then each group of fields is judged as a whole, and bound (kind.go, login.go,
// card.go, identity.go).
// The words of every language are data, in words/.
package detect

import (
	"cmp"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// Options steer [Read].
type Options struct {
	Rules   *forms.Rules
	Explain bool
	// TestIDAttribute is read only to find the field that a user's override names.
	TestIDAttribute string
	// Masked holds the inputs that were of type password when they were seen before.
	// They stay so, whatever a "show password" toggle has made of them.
	Masked map[driver.NodeID]bool
}

// A Result is what [Read] found.
type Result struct {
	// Fields holds the targets that have a meaning or a qualifier, or are honeypots.
	Fields map[*page.Target]Field
	// Forms are in document order.
	Forms []Form
	// Explanation is set if it was asked for.
	Explanation *Explanation

	detector *detector
}

// A Field is the verdict on one control.
type Field struct {
	Meaning   forms.Meaning
	Qualifier forms.Qualifier
	Honeypot  bool
	// Boxes is set on the first box of a value that is split over several, and holds
	// all of them in order.
	Boxes []*page.Target
	// YearBox is the box that takes the year of a date whose other parts are in no
	// known order, if that is known.
	YearBox *page.Target
	// Characters is set on the first box of a row that takes some of a password's.
	Characters []Character
}

// A Form is a login, a payment card or an identity.
type Form struct {
	Purpose   forms.Purpose
	LoginStep forms.LoginStep
	// Bindings are in the order in which they are filled.
	Bindings []Binding
	Unbound  []Unbound
}

// A Binding says which stored value, or part of one, a control takes.
type Binding struct {
	Key    forms.Key
	Hint   forms.Hint
	Target *page.Target
}

// A detector is the state of one [Read].
type detector struct {
	Options
	*outline
	page    *page.Page
	words   *lexicon
	user    []userWords
	scratch folded

	// caption is the one over the field that is being judged.
	caption caption

	groups []*group
	forms  []boundForm
	// These are worked out on demand.
	headings  map[int]modifiers    // by mark
	spares    map[*driver.Node]int // by form
	wholeCard *bool
}

// A boundForm is a form with the fields that place it in the document.
type boundForm struct {
	Form
	first, last *field
}

// Read detects the meanings and forms of a page. It never reads a control's value.
func Read(p *page.Page, opts Options) *Result {
	if !slices.ContainsFunc(p.Targets, holdsValue) {
		return &Result{}
	}
	d := &detector{Options: opts, outline: readOutline(p), page: p, words: builtin(), user: compileWords(opts.Rules)}
	d.headings = map[int]modifiers{}
	d.readUnits()
	for _, f := range d.fields {
		d.judgeField(f)
	}
	d.pairFaces()
	d.admitCardFields()
	d.groups = d.groupFields()
	for _, g := range d.groups {
		d.joinBoxes(g)
	}
	d.findCardNumbers()
	for _, g := range d.groups {
		d.settleNeighbours(g)
	}
	d.fillCardGaps()
	d.settleDates()
	for _, g := range d.groups {
		d.settleNames(g)
		d.fillAddressGaps(g)
		d.judgeKind(g)
	}
	d.bindLogins()
	d.doubtCards()
	d.bindCards()
	d.bindIdentities()
	return d.result()
}

func (d *detector) result() *Result {
	r := &Result{Fields: make(map[*page.Target]Field, len(d.fields)), detector: d}
	for _, f := range d.fields {
		verdict := Field{Meaning: f.meaning(), Qualifier: f.qualifier, Honeypot: f.role == honeypot, Characters: f.characters}
		for _, box := range f.boxes {
			verdict.Boxes = append(verdict.Boxes, box.Target)
			if box.part == forms.Year {
				verdict.YearBox = box.Target
			}
		}
		if f.standIn && f.group == nil || verdict.Meaning == "" && !verdict.Honeypot && verdict.Qualifier == "" {
			continue
		}
		r.Fields[f.Target] = verdict
		if f.face != nil {
			r.Fields[f.face.Target] = verdict
		}
	}
	slices.SortStableFunc(d.forms, func(a, b boundForm) int { return cmp.Compare(a.first.at, b.first.at) })
	for _, form := range d.forms {
		form.Unbound = d.unboundFields(form)
		r.Forms = append(r.Forms, form.Form)
	}
	if d.Explain {
		r.Explanation = d.explain()
	}
	return r
}

// A formBuilder collects the bindings of one form.
type formBuilder struct {
	bindings []Binding
	fields   []*field
}

func (b *formBuilder) bind(f *field, key forms.Key, part forms.Part) {
	hint := forms.Direct
	if part != "" {
		hint = key.Hint(part)
	}
	b.bindings = append(b.bindings, Binding{key, hint, f.Target})
	b.fields = append(b.fields, f)
}

// has reports whether the form has a field for a key, or for a part of it.
func (b *formBuilder) has(key forms.Key) bool {
	return slices.ContainsFunc(b.bindings, func(bound Binding) bool { return bound.Key == key })
}

// taken reports whether the form has no room for that part of a key's value.
func (b *formBuilder) taken(key forms.Key, part forms.Part) bool {
	return slices.ContainsFunc(b.bindings, func(bound Binding) bool {
		return bound.Key == key && (part == "" || bound.Hint == forms.Direct || bound.Hint.Part() == part)
	})
}

func (d *detector) addForm(b *formBuilder, purpose forms.Purpose, step forms.LoginStep) {
	order := purpose.Keys()
	slices.SortStableFunc(b.bindings, func(x, y Binding) int {
		return cmp.Compare(slices.Index(order, x.Key), slices.Index(order, y.Key))
	})
	for _, f := range b.fields {
		f.bound = purpose
	}
	byPlace := func(x, y *field) int { return cmp.Compare(x.at, y.at) }
	form := Form{Purpose: purpose, LoginStep: step, Bindings: b.bindings}
	d.forms = append(d.forms, boundForm{form, slices.MinFunc(b.fields, byPlace), slices.MaxFunc(b.fields, byPlace)})
}

// prose returns the terms of a text that people read.
func (d *detector) prose(text string) terms {
	found, _ := d.scan(text, false)
	return found
}

// identifier returns the terms of a name, id, class or address.
func (d *detector) identifier(text string) terms {
	found, _ := d.scan(text, true)
	return found
}

// scan returns the terms of a text and of its last phrase. It leaves the folded
// text in d.scratch.
func (d *detector) scan(text string, identifier bool) (all, last terms) {
	d.scratch.fold(text)
	for _, words := range d.user {
		if words.terms != 0 && words.found(&d.scratch, identifier) {
			return words.terms, words.terms
		}
	}
	if identifier {
		if chosen := withoutGenerated(text); chosen != text {
			d.scratch.fold(chosen)
			defer d.scratch.fold(text)
		}
	}
	return d.words.scan(&d.scratch, identifier)
}
