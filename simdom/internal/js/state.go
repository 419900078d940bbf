package js

// A State is a variable of which each realm, or each agent, has its own. It is
// made as a zero T when it is first used. Declare it at package level.
type State[T any] struct {
	index  int
	shared bool
}

// stateCount changes only while packages are initialised.
var stateCount int

// PerRealm declares a variable of each realm.
func PerRealm[T any]() State[T] {
	stateCount++
	return State[T]{index: stateCount - 1}
}

// PerAgent declares a variable that all the realms of one browser share.
func PerAgent[T any]() State[T] {
	s := PerRealm[T]()
	s.shared = true
	return s
}

// states holds the variables of one realm or agent, by their indices.
type states []any

func (s State[T]) holder(r *Realm) *states {
	if s.shared {
		return &r.Agent.states
	}
	return &r.states
}

// Of returns a realm's variable.
func (s State[T]) Of(r *Realm) *T {
	if v := s.Peek(r); v != nil {
		return v
	}
	held := s.holder(r)
	if *held == nil {
		*held = make(states, stateCount)
	}
	v := new(T)
	(*held)[s.index] = v
	return v
}

// Peek returns a realm's variable, or nil if nothing has used it yet.
func (s State[T]) Peek(r *Realm) *T {
	held := *s.holder(r)
	if held == nil {
		return nil
	}
	v, _ := held[s.index].(*T)
	return v
}
