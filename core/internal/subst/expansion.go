package subst

import "github.com/kubewhy/kubewhy/core/internal/model"

// expansion is what an engine makes of an expression or an escape, wherever it stands.
type expansion struct {
	text, output string
	failure      *failure
	// references has the expression's own variable first.
	references []Reference
	origin     model.Origin
	// unknown means that only a real shell could give the output.
	unknown bool
}

// piece is an expansion at its place in the template.
type piece struct {
	start int
	*expansion
}

func (p piece) end() int           { return p.start + len(p.text) }
func (p piece) place() model.Range { return model.Range{Start: p.start, End: p.end()} }

// failure is an engine's error. Of several, the tool reports the first one of the earliest stage.
type failure struct {
	stage   stage
	message string
}

type stage int

const (
	parsing stage = iota
	checking
	evaluating
	refusing
)

// variable expands an expression that is no more than a variable's name.
func (w *writer) variable(text, name string) *expansion {
	value, isSet := w.Lookup(name)
	return &expansion{
		text: text, output: value.Value, origin: value.Origin, unknown: value.Unknown,
		references: []Reference{{Name: name, Unset: !isSet}},
	}
}
