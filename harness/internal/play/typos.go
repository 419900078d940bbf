package play

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"net/url"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/spell"
)

// misspeltAddress fails a count of 0 that holds only by a typo in its host or path.
func (p *player) misspeltAddress(name, method, host, path string, all []fixture.Request) []string {
	for _, r := range all {
		sameHost, samePath := strings.EqualFold(cmp.Or(host, r.URL.Host), r.URL.Host), path == r.URL.Path
		hostTypo := samePath && !sameHost && p.isTypo(host, r.URL.Host, all)
		pathTypo := sameHost && !p.exists(&url.URL{Host: r.URL.Host, Path: path}) && p.exists(r.URL) &&
			p.isTypo(path[1:], strings.TrimPrefix(r.URL.Path, "/"), all)
		if (hostTypo || pathTypo) && strings.EqualFold(cmp.Or(method, r.Method), r.Method) {
			return []string{fmt.Sprintf("request %s: no page names that address; did you mean %s?", name, p.hide(r.URL.Host+r.URL.Path))}
		}
	}
	return nil
}

// isTypo reports whether typed is a typo for name, and stands in none of the files that
// were served. What an app's pages hold is not known.
func (p *player) isTypo(typed, name string, all []fixture.Request) bool {
	return p.App == nil && spell.IsTypo(typed, name) && !slices.ContainsFunc(all, func(r fixture.Request) bool {
		file, ok := p.Site.File(r.URL)
		if !ok {
			return !r.Refused
		}
		text, _ := fs.ReadFile(p.Site.Pages, file) // a missing file names nothing
		return bytes.Contains(text, []byte(typed))
	})
}
