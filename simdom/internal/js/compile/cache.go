package compile

import (
	"container/list"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// cacheBytes bounds the source text in the cache. It has room for the bundles of a large
// application, which every page of it loads again. A program takes about twenty times
// the memory of its source.
const cacheBytes = 16 << 20

// entryBytes is what an entry counts for beyond its text. It keeps thousands of small
// scripts, each of which is seen once, from taking that room.
const entryBytes = 8 << 10

// A kind says how a text is compiled.
type kind int

const (
	scriptKind kind = iota
	moduleKind
	textKind
)

type cacheKey struct {
	kind   kind
	source string
}

func (k cacheKey) size() int { return len(k.source) + entryBytes }

type cacheEntry struct {
	cacheKey
	compiled func() (*Unit, error)
}

var cache struct {
	sync.Mutex
	entries map[cacheKey]*list.Element
	byUse   list.List // of cacheEntry, the latest first
	bytes   int
}

var unitCount atomic.Int64

// cached compiles a text once in a process, however many goroutines ask at a time.
func cached(as kind, source string) (*Unit, error) { return entryFor(cacheKey{as, source}).compiled() }

func entryFor(key cacheKey) cacheEntry {
	cache.Lock()
	defer cache.Unlock()
	if known := cache.entries[key]; known != nil {
		cache.byUse.MoveToFront(known)
		return known.Value.(cacheEntry)
	}
	// An inline script is a slice of its page, which the cache must not keep.
	key.source = strings.Clone(key.source)
	entry := cacheEntry{key, sync.OnceValues(key.compile)}
	cache.bytes += key.size()
	for cache.bytes > cacheBytes && cache.byUse.Len() > 0 {
		oldest := cache.byUse.Remove(cache.byUse.Back()).(cacheEntry)
		delete(cache.entries, oldest.cacheKey)
		cache.bytes -= oldest.size()
	}
	if cache.entries == nil {
		cache.entries = map[cacheKey]*list.Element{}
	}
	cache.entries[key] = cache.byUse.PushFront(entry)
	return entry
}

func (k cacheKey) compile() (*Unit, error) {
	unit := &Unit{Name: "script-" + strconv.FormatInt(unitCount.Add(1), 10), source: k.source}
	switch k.kind {
	case moduleKind:
		return unit, compileModule(unit)
	case textKind:
		compileText(unit)
		return unit, nil
	}
	return unit, compileScript(unit)
}

// aheadBytes of source are worth a goroutine.
const aheadBytes = 8 << 10

// compilers bounds how many texts are compiled ahead at a time, as each takes much memory.
var compilers = make(chan struct{}, 4)

// Ahead starts to compile a text, with [Script] or [Module], that will soon be asked for.
func Ahead(as func(string) (*Unit, error), source string) {
	if len(source) < aheadBytes {
		return
	}
	go func() {
		compilers <- struct{}{}
		defer func() {
			<-compilers
			_ = recover() // Whoever asks for the text gets the panic again.
		}()
		_, _ = as(source)
	}()
}
