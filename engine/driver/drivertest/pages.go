package drivertest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"net/http"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

func pageCases() []Case {
	return []Case{
		{"launch/blank page", 0, checkBlankPage},
		{"launch/context bounds only the start", 0, checkLaunchContext},
		{"launch/cookies are not shared", 0, checkCookieJars},
		{"navigate/page", 0, checkNavigate},
		{"navigate/redirects", 0, checkRedirects},
		{"navigate/HTTP errors are pages", 0, checkErrorPages},
		{"navigate/no document", 0, checkNoDocument},
		{"navigate/refresh", 0, checkRefresh},
		{"navigate/encodings", 0, checkEncodings},
		{"tabs/open and close", 0, checkTabs},
		{"calls/ended context", 0, checkEndedContext},
		{"calls/context ends during a request", 0, checkContextDuringRequest},
		{"calls/reconnect keeps ids", 0, checkReconnect},
		{"calls/after close", 0, checkClose},
		{"screenshot", 0, checkScreenshot},
	}
}

func checkBlankPage(t *trial) {
	t.launch()
	page := t.current()
	equal(t, "the first page", page, driver.Page{ID: page.ID, Document: page.Document, URL: "about:blank"})
	if page.ID == "" || page.Document == 0 {
		t.errorf("the first page lacks an id: %+v", page)
	}
	equal(t, "the snapshot's document", t.snapshot().Document, page.Document)
}

func checkLaunchContext(t *trial) {
	t.serve("/", "<title>Alive</title>")
	lasting := t.ctx
	brief, cancel := context.WithCancel(lasting)
	defer cancel()
	t.ctx = brief
	t.launch()
	cancel()
	t.ctx = lasting
	t.navigate(home)
	equal(t, "the title", t.current().Title, "Alive")
}

func checkCookieJars(t *trial) {
	t.site.Handle("/set", withCookie("session=1", http.RedirectHandler("/", http.StatusFound)))
	t.open("")
	t.navigate(home + "set")
	t.navigate(home + "first")
	t.launch()
	t.navigate(home + "second")
	equal(t, "the first browser's cookie", t.only(home+"first").header.Get("Cookie"), "session=1")
	equal(t, "the second browser's cookie", t.only(home+"second").header.Get("Cookie"), "")
}

func withCookie(cookie string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Add("Set-Cookie", cookie)
		next.ServeHTTP(w, r)
	})
}

func checkNavigate(t *trial) {
	t.serve("/a", "<title>\n Sign \t in </title><p id=p>")
	t.launch()
	blank := t.current()
	equal(t, "Requested", t.navigate(home+"a?x=1").Requested, true)
	first, firstNode := t.current(), t.node("p").ID
	equal(t, "the page", first, driver.Page{ID: blank.ID, Document: first.Document, URL: home + "a?x=1", Title: "Sign in", Status: http.StatusOK})

	t.navigate(home + "a?x=1#part")
	equal(t, "the document after a fragment navigation", t.current().Document, first.Document)
	equal(t, "the URL after a fragment navigation", t.current().URL, home+"a?x=1#part")
	equal(t, "the node id after a fragment navigation", t.node("p").ID, firstNode)

	t.navigate("https://other.test/a")
	if second := t.current().Document; second == first.Document || second == blank.Document || first.Document == blank.Document {
		t.errorf("three documents have the ids %d, %d and %d", blank.Document, first.Document, second)
	}
	if t.node("p").ID == firstNode {
		t.errorf("a node id was reused in another document")
	}
	_, err := t.browser.Inspect(t.ctx, t.page, firstNode)
	t.fails("Inspect of an earlier document's node", err, driver.ErrGone)
	_, err = t.browser.Send(t.ctx, t.page, driver.Input{Kind: driver.Click, Target: firstNode})
	t.fails("Send to an earlier document's node", err, driver.ErrGone)
}

func checkRedirects(t *trial) {
	t.site.Handle("/one", withCookie("hop=1", http.RedirectHandler("/two", http.StatusFound)))
	t.site.Handle("/two", http.RedirectHandler("https://other.test/end", http.StatusMovedPermanently))
	t.serve("/end", "<title>End</title>")
	t.launch()
	t.navigate(home + "one")
	equal(t, "the URL", t.current().URL, "https://other.test/end")
	equal(t, "the status", t.current().Status, http.StatusOK)
	equal(t, "the second hop's cookie", t.only(home+"two").header.Get("Cookie"), "hop=1")
	equal(t, "another host's cookie", t.only("https://other.test/end").header.Get("Cookie"), "")
}

func checkErrorPages(t *trial) {
	t.site.HandleFunc("/missing", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(http.StatusNotFound)
		fmt.Fprint(w, "<title>Not here</title>")
	})
	t.site.HandleFunc("/empty", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) })
	t.launch()
	t.navigate(home + "missing")
	equal(t, "the status", t.current().Status, http.StatusNotFound)
	equal(t, "the title", t.current().Title, "Not here")
	t.navigate(home + "empty")
	equal(t, "the status without a body", t.current().Status, http.StatusInternalServerError)
	equal(t, "the URL without a body", t.current().URL, home+"empty")
	equal(t, "the title without a body", t.current().Title, "")
}

func checkNoDocument(t *trial) {
	t.site.HandleFunc("/nothing", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	t.open(`<a id=link href="https://down.test/next">Next</a>`)
	before := t.current()
	if _, err := t.browser.Navigate(t.ctx, t.page, home+"nothing"); err == nil {
		t.errorf("Navigate succeeded on a 204")
	}
	equal(t, "the page after a 204", t.current(), before)

	// A network error leaves an empty document in the old one's place.
	equal(t, "Requested, of a link that leads nowhere,", t.click("link").Requested, true)
	after := t.current()
	equal(t, "the page after a network error", after, driver.Page{ID: t.page, Document: after.Document, URL: "https://down.test/next"})
	if after.Document == before.Document {
		t.errorf("the document outlived a network error")
	}
	if _, err := t.browser.Navigate(t.ctx, t.page, "https://down.test/"); err == nil {
		t.errorf("Navigate succeeded on a network error")
	}
	equal(t, "the URL after Navigate failed", t.snapshot().URL, "https://down.test/")
	t.navigate(home)
	t.node("link")
}

func checkRefresh(t *trial) {
	t.serve("/next", `<meta http-equiv=refresh content="0; url=https://other.test/slow">`)
	t.serve("/slow", `<meta http-equiv=refresh content="2; url=/last">`)
	t.serve("/last", "")
	t.open(`<meta http-equiv=refresh content="0;url=/next">`)
	equal(t, "the URL after refreshes of 0 s", t.current().URL, "https://other.test/slow")
	t.must("Wait", t.browser.Wait(t.ctx, 2500*time.Millisecond))
	equal(t, "the URL after a wait", t.current().URL, "https://other.test/last")
}

func checkEncodings(t *trial) {
	t.serve("/undeclared", "<title>é</title>")
	t.serve("/declared", "<meta charset=windows-1252><title>\xe9</title>")
	t.serveFile("/header", "text/html; charset=windows-1252", "<title>\xe9</title>")
	t.launch()
	for _, path := range []string{"undeclared", "declared", "header"} {
		t.navigate(home + path)
		equal(t, "the title of /"+path, t.current().Title, "é")
	}
}

func checkTabs(t *trial) {
	t.serve("/second", `<title>Second</title><input id=field><iframe src="https://pay.test/inner"></iframe>`)
	t.serve("/inner", `<input id=inner>`)
	t.open(`<a id=link href=/second target=_blank>Open</a><input id=own>`)
	first := t.page
	equal(t, "Requested", t.click("link").Requested, true)
	pages := t.pages(2)
	equal(t, "the oldest page", pages[0].ID, first)
	second := pages[1]
	equal(t, "the new page", second, driver.Page{ID: second.ID, Document: second.Document, URL: home + "second", Title: "Second", Status: http.StatusOK})

	t.typeText("own", "behind")
	t.hasValue("own", "behind")
	t.page = second.ID
	t.insert("inner", "in front")
	t.hasValue("inner", "in front")

	field := t.node("field").ID
	t.must("ClosePage", t.browser.ClosePage(t.ctx, second.ID))
	equal(t, "the page that is left", t.current().ID, first)
	for name, call := range pageCalls(t.browser, second.ID, field) {
		t.fails(name+" on a closed page", call(t.ctx), driver.ErrPageClosed)
	}
	t.page = first
	t.click("link")
	if t.pages(2)[1].ID == second.ID {
		t.errorf("a page id was reused")
	}
}

// pageCalls returns a call of each method that takes a page, but for Eval.
func pageCalls(b driver.Browser, page driver.PageID, node driver.NodeID) map[string]func(context.Context) error {
	return map[string]func(context.Context) error{
		"Navigate": func(ctx context.Context) error { return errorOf(b.Navigate(ctx, page, home)) },
		"Snapshot": func(ctx context.Context) error { return errorOf(b.Snapshot(ctx, page)) },
		"Inspect":  func(ctx context.Context) error { return errorOf(b.Inspect(ctx, page, node)) },
		"Send": func(ctx context.Context) error {
			return errorOf(b.Send(ctx, page, driver.Input{Kind: driver.Click, Target: node}))
		},
		"Query":     func(ctx context.Context) error { return errorOf(b.Query(ctx, page, "p")) },
		"ClosePage": func(ctx context.Context) error { return b.ClosePage(ctx, page) },
	}
}

func errorOf[T any](_ T, err error) error { return err }

func checkEndedContext(t *trial) {
	t.open(`<input id=box type=checkbox>`)
	ended, cancel := context.WithCancel(t.ctx)
	cancel()
	for name, call := range pageCalls(t.browser, t.page, t.node("box").ID) {
		t.fails(name+" with an ended context", call(ended), context.Canceled)
	}
	t.fails("Pages with an ended context", errorOf(t.browser.Pages(ended)), context.Canceled)
	t.fails("Wait with an ended context", t.browser.Wait(ended, time.Hour), context.Canceled)
	equal(t, "Checked, after a click that was called off,", t.node("box").Is(driver.Checked), false)
}

func checkContextDuringRequest(t *trial) {
	ctx, cancel := context.WithCancel(t.ctx)
	defer cancel()
	t.site.HandleFunc("/slow", func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	t.open("<title>Home</title>")
	t.fails("Navigate", errorOf(t.browser.Navigate(ctx, t.page, home+"slow")), context.Canceled)
	t.snapshot()
	t.navigate(home)
	equal(t, "the title afterwards", t.current().Title, "Home")
}

func checkReconnect(t *trial) {
	t.open(`<input id=field>`)
	page, node := t.current(), t.node("field").ID
	t.must("Reconnect", t.browser.Reconnect(t.ctx))
	equal(t, "the page", t.current(), page)
	equal(t, "the node id", t.node("field").ID, node)
}

func checkClose(t *trial) {
	t.open("")
	t.must("Close", t.browser.Close(t.ctx))
	t.must("a second Close", t.browser.Close(t.ctx))
	t.fails("Pages after Close", errorOf(t.browser.Pages(t.ctx)), driver.ErrDisconnected)
	t.fails("Snapshot after Close", errorOf(t.browser.Snapshot(t.ctx, t.page)), driver.ErrDisconnected)
}

func checkScreenshot(t *trial) {
	t.open(`<body style="background: #f00; height: 3000px">`)
	shot, err := t.browser.Screenshot(t.ctx, t.page)
	if errors.Is(err, driver.ErrNoPixels) {
		return
	}
	t.must("Screenshot", err)
	picture, err := png.Decode(bytes.NewReader(shot))
	t.must("decoding the screenshot", err)
	equal(t, "the screenshot's size", picture.Bounds().Size().String(), "(1280,720)")
	red, green, blue, _ := picture.At(640, 360).RGBA()
	equal(t, "its middle pixel", []uint32{red, green, blue}, []uint32{0xffff, 0, 0})
}
