package mutate

import "fmt"

const honeypot = `<div style=%q aria-hidden="true"><label>%s <input type="text" name=%q tabindex="-1" autocomplete="off"></label></div>`

// addHoneypots starts each form with a field that no person sees, under a name that
// tempts a bot. In a form without a button, a second field would keep Enter from submitting.
func addHoneypots(p *Page) {
	for _, form := range p.formsWithFields().Has("button, [type=submit i], [type=image i]").EachIter() {
		hiding := p.pick(
			"position: absolute; left: -9999px",
			"position: absolute; width: 0; height: 0; overflow: hidden",
			"position: absolute; opacity: 0; pointer-events: none; z-index: -1",
		)
		name := p.pick("email_confirm", "user_url", "full_name_2", "phone_alt")
		form.PrependHtml(fmt.Sprintf(honeypot, hiding, p.pick("Leave this empty", "Your email again", "Homepage"), name))
	}
}

// addNewsletter uses words that a scenario is unlikely to name its own targets by.
func addNewsletter(p *Page) {
	if p.fields().Length() == 0 {
		return
	}
	heading := p.pick("Get our newsletter", "Subscribe to our newsletter", "News and offers, once a month")
	p.Find("body").AppendHtml(`<footer><h2>` + heading + `</h2><form action="/newsletter" method="post">` +
		`<input type="email" name="subscriber" placeholder="Your email for news"> <button>Subscribe to news</button></form></footer>`)
}

// addCookieBanner leaves room to scroll the page's last control clear of the banner.
func addCookieBanner(p *Page) {
	if p.Find("input, select, textarea, button").Length() == 0 {
		return
	}
	p.Find("body").AppendHtml(`<div style="height: 64px"></div>` +
		`<div role="region" aria-label="Cookies" ` +
		`style="position: fixed; inset: auto 0 0; z-index: 9999; height: 48px; overflow: hidden; background: #eee">` +
		`We use cookies. <label><input type="checkbox" name="statistics"> Statistics cookies</label> ` +
		`<button type="button" onclick="this.parentNode.remove()">` + p.pick("Allow all cookies", "Cookies are fine") + `</button></div>`)
}
