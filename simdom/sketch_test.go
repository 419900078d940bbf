package simdom_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

func TestSketchShowsWhatIsInViewFromBackToFront(t *testing.T) {
	site := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><div style="position: fixed; inset: 10px; background: red">Wall</div>
			<p style="width: 50px">Two  long
			lines</p><input type=password value=hunter2><select><option>Chosen<option>Other</select>
			<p hidden>Hidden<p style="opacity: 0">Clear<p style="height: 0; overflow: hidden">Clipped</p>
			<iframe srcdoc="Framed"></iframe><p style="margin-top: 900px">Below`)
	})
	ctx := t.Context()
	browser, err := simdom.Backend{}.Launch(ctx, driver.Environment{Transport: driver.HandlerTransport(site)})
	if err != nil {
		t.Fatal(err)
	}
	defer browser.Close(context.WithoutCancel(ctx))
	pages, _ := browser.Pages(ctx)
	if _, err := browser.Navigate(ctx, pages[0].ID, "https://shop.test/"); err != nil {
		t.Fatal(err)
	}
	sketch, err := browser.(driver.Sketcher).Sketch(ctx, pages[0].ID)
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, shape := range sketch.Shapes {
		if text := strings.TrimSpace(shape.Text); text != "" {
			texts = append(texts, text)
		}
	}
	if got, want := strings.Join(texts, "|"), "Two|long|lines|••••••••|Chosen|Framed|Wall"; got != want {
		t.Errorf("the texts are %s, want %s", got, want)
	}
	wall := sketch.Shapes[len(sketch.Shapes)-2]
	if want := (driver.Shape{Node: wall.Node, X: 10, Y: 10, Width: 1260, Height: 700, Background: "rgb(255, 0, 0)"}); wall != want {
		t.Errorf("the wall is %+v, want %+v", wall, want)
	}
}
