package goal_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/internal/goal"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page/pagetest"
)

const shop = `
<a href=/ name=link>Checkout</a> <a href=/>Email us</a> <a href=/>Forgot password</a>
<form aria-label=Newsletter><input aria-label=Email name=news><button>Subscribe</button></form>
<form><h2>Checkout</h2>
  <fieldset><legend>Contact</legend><input aria-label=Email name=buyer><input aria-label=Mobile name=a></fieldset>
  <input aria-label=Postcode name=b><input aria-label=Password name=c><input aria-label=電話番号 name=d>
  <button type=button>Cancel</button><button name=e>Place order</button>
</form>
<button name=f>Sign in</button><button name=g>Coupons</button>`

func TestTheBestControlForAGoal(t *testing.T) {
	targets := pagetest.Read(t, shop).Targets
	for text, want := range map[string]string{
		"find the email field in the checkout form": "buyer",
		"find the e-mail field":                     "news",
		"newsletter form email":                     "news",
		"phone number":                              "a",
		"enter the zip code":                        "b",
		"password":                                  "c",
		"電話":                                        "d",
		"submit the checkout form":                  "e",
		"submit checkout form":                      "e",
		"login button":                              "f",
		"apply a coupon":                            "g",
		"go to checkout":                            "link",
	} {
		g := goal.Parse(text)
		best := slices.MaxFunc(targets, func(a, b *page.Target) int {
			return cmp.Compare(g.Score(goal.Control{Target: a}), g.Score(goal.Control{Target: b}))
		})
		if got := best.Node.Attr("name"); got != want {
			t.Errorf("%q: got %q (%s), want %q", text, got, best.Label, want)
		}
	}
}

func TestAGoalOfNoUsefulWordsScoresNothing(t *testing.T) {
	target := pagetest.Read(t, shop).Targets[0]
	for _, text := range []string{"", "the", "form", "?!"} {
		if score := goal.Parse(text).Score(goal.Control{Target: target}); score != 0 {
			t.Errorf("%q scores %d", text, score)
		}
	}
}
