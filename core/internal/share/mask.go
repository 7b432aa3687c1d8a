package share

import (
	"slices"

	"github.com/kubewhy/kubewhy/core/internal/model"
)

// Mask hides the tokens of a report's clients.
func Mask(_ model.Scenario, report model.Report) model.Report {
	report.Clients = slices.Clone(report.Clients)
	for i := range report.Clients {
		if token := &report.Clients[i].Token; token.Value != "" {
			token.Value = "REDACTED"
		}
	}
	return report
}
