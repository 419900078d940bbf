package detection_test

import (
	"context"
	"fmt"

	"github.com/agentbrowse-go/agentbrowse/harness/detection"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

func ExampleRead() {
	pages := []string{"../../fixtures/pages/detecting/languages/ja-card.html"}
	for page := range detection.Read(context.Background(), pages, detection.Options{Launcher: simdom.Backend{}}) {
		for _, field := range page.Observation.FillableForms[0].Fields {
			fmt.Println(field.Key, field.Label)
		}
	}
	// Output:
	// cardholder カード名義人（ローマ字）
	// pan カード番号
	// exp_month 月/年
	// exp_year 月/年
	// cvv セキュリティコード
}
