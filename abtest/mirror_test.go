package abtest_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/agentbrowse-go/agentbrowse/abtest"
)

func TestAfterAnyEditsThePageIsTheDocument(t *testing.T) {
	const start = `<div><span>a</span><div><span>b</span><!--c--><span>d<b>e</b></span></div></div><div>f</div><span>g</span>`
	abtest.Each(t, func(t *testing.T) {
		s := abtest.OpenDocument(t, document(t, start))
		for seed := range uint64(25) {
			random := rand.New(rand.NewPCG(seed, 0))
			var want string
			abtest.Mutate(t, s, func(page *goquery.Document) {
				pick := func() *goquery.Selection {
					all := page.Find("body *")
					return all.Eq(random.IntN(max(all.Length(), 1)))
				}
				for range 6 {
					a, b := pick(), pick()
					apart := a.Length() > 0 && !a.IsSelection(b) && !a.Contains(b.Get(0))
					switch op := random.IntN(8); {
					case op == 0:
						a.Remove()
					case op == 1:
						a.WrapHtml("<div></div>")
					case op == 2:
						a.ReplaceWithSelection(a.Contents())
					case op == 3 && apart:
						b.AppendSelection(a)
					case op == 4 && apart:
						b.BeforeSelection(a)
					case op == 5:
						a.SetAttr("title", fmt.Sprint(seed)).RemoveAttr("lang")
					default:
						page.Find("body").PrependHtml(`<div lang="en">x<span>y</span></div>`)
					}
				}
				want, _ = page.Html()
			})
			if got, _ := abtest.Page(t, s).Html(); got != want {
				t.Fatalf("seed %d:\n got %s\nwant %s", seed, got, want)
			}
		}
	})
}
