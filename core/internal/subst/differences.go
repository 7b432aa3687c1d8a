package subst

import "github.com/kubewhy/kubewhy/core/internal/model"

// Comparison is where the engines part on one template.
type Comparison struct {
	Runs []*Run
	// Differences are in order of first use. Omitted counts those past MaxDifferences.
	Differences []model.Difference
	Omitted     int
}

// Compare takes the runs of every engine on one template.
func Compare(runs []*Run) *Comparison { return &Comparison{Runs: runs} }
