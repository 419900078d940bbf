package driver_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

func ExampleKeyNamed() {
	for _, name := range []string{"enter", "Shift+Tab", "@", "Warp"} {
		key, ok := driver.KeyNamed(name)
		fmt.Println(ok, key.Code, key.KeyCode, key.Shift)
	}
	// Output:
	// true Enter 13 false
	// true Tab 9 true
	// true Digit2 50 true
	// false  0 false
}

func TestAHandlersPanicIsANetworkError(t *testing.T) {
	client := http.Client{Transport: driver.HandlerTransport(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		panic(r.Host + r.RequestURI)
	}))}
	resp, err := client.Get("https://shop.test/basket?n=1")
	if err == nil {
		resp.Body.Close()
	}
	if err == nil || !strings.Contains(err.Error(), "panicked: shop.test/basket?n=1") {
		t.Errorf("got %v", err)
	}
}
