// Package clients models how each tool finds its cluster. Each tool has a file, and a line in the list below.
package clients

import (
	"github.com/kubewhy/kubewhy/core/internal/model"
	"github.com/kubewhy/kubewhy/core/internal/source"
)

// Outcome is a client's answer, with what findings need to know about the way there.
type Outcome struct {
	model.Client
}

var all []func(*source.World) []*Outcome

// Evaluate returns every client's answer.
func Evaluate(w *source.World) []*Outcome {
	var outcomes []*Outcome
	for _, evaluate := range all {
		outcomes = append(outcomes, evaluate(w)...)
	}
	return outcomes
}
