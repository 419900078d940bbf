package intl

import (
	"archive/zip"
	_ "embed"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
)

//go:embed data.zip
var zipped string

var files = sync.OnceValue(func() map[string]*zip.File {
	archive, err := zip.NewReader(strings.NewReader(zipped), int64(len(zipped)))
	if err != nil {
		panic(err) // the archive is embedded
	}
	byName := make(map[string]*zip.File, len(archive.File))
	for _, file := range archive.File {
		byName[file.Name] = file
	}
	return byName
})

// readFile returns a file of the archive, or nil if there is none.
func readFile(name string) []byte {
	file := files()[name]
	if file == nil {
		return nil
	}
	content := make([]byte, file.UncompressedSize64)
	r, err := file.Open()
	if err == nil {
		_, err = io.ReadFull(r, content)
	}
	if err != nil {
		panic(err) // the archive is embedded
	}
	return content
}

// A memo keeps what has been worked out from the data, for all goroutines.
type memo[V any] struct{ values sync.Map }

func (m *memo[V]) get(key string, create func() V) V {
	value, ok := m.values.Load(key)
	if !ok {
		value, _ = m.values.LoadOrStore(key, create())
	}
	return value.(V)
}

// A table has values by their paths in CLDR's JSON, as gen.go shortens them. It is never changed.
type table map[string]string

var tables memo[table]

// shared returns a table that belongs to no locale.
func shared(name string) table {
	return tables.get(name, func() table { return parseTable(readFile(name), table{}) })
}

// localized returns a locale's table, with what it inherits.
func localized(locale, name string) table {
	if locale == "" {
		return nil
	}
	path := locale + "/" + name
	return tables.get(path, func() table {
		inherited, own := localized(shared("locales")[locale], name), readFile(path)
		if own == nil {
			return inherited
		}
		merged := table{}
		maps.Copy(merged, inherited)
		return parseTable(own, merged)
	})
}

func parseTable(text []byte, into table) table {
	for line := range strings.Lines(string(text)) {
		key, value, _ := strings.Cut(line[:len(line)-1], "\t")
		into[key] = value
	}
	return into
}

// first returns the value of the first key that has one.
func (t table) first(keys ...string) string {
	for _, key := range keys {
		if value := t[key]; value != "" {
			return value
		}
	}
	return ""
}

// counted returns the form of a text for a plural category.
func (t table) counted(prefix, category string) string {
	return t.first(prefix+category, prefix+"other")
}

// under returns the rest of each key that has a prefix and a value, sorted.
func (t table) under(prefix string) []string {
	var keys []string
	for key, value := range t {
		if rest, ok := strings.CutPrefix(key, prefix); ok && value != "" {
			keys = append(keys, rest)
		}
	}
	slices.Sort(keys)
	return keys
}
