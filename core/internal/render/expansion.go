package render

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/kubewhy/kubewhy/core/internal/memo"
	"github.com/kubewhy/kubewhy/core/internal/model"
	"github.com/kubewhy/kubewhy/core/internal/subst"
)

// Expansion is all that follows from a text and the values of its variables. It is cached, and read-only.
type Expansion struct {
	*subst.Comparison
	Text string
	// Uses are the references that any engine reads, in order.
	Uses []Use
	// YAML says what substitution does to the text, if that is YAML.
	YAML func() *YAMLCheck

	isBuilt bool
	asked   []*recorder
}

// recorder notes the answers that an engine gets, which are all that its result depends on.
type recorder struct {
	source  subst.Lookup
	answers map[string]answer
}

type answer struct {
	value model.Value
	isSet bool
}

func newRecorder(source subst.Lookup) *recorder { return &recorder{source, map[string]answer{}} }

// lookup knows only what it has noted once its source is gone.
func (r *recorder) lookup(name string) (model.Value, bool) {
	a, known := r.answers[name]
	if !known && r.source != nil {
		a.value, a.isSet = r.source(name)
		r.answers[name] = a
	}
	return a.value, a.isSet
}

func (r *recorder) holdsFor(source subst.Lookup) bool {
	for name, a := range r.answers {
		if value, isSet := source(name); a != (answer{value, isSet}) {
			return false
		}
	}
	return true
}

var engineFlags = [...]string{"shell-format", "no-unset", "no-empty", "no-digit"}

type expansionKey struct {
	path, text string
	isBuilt    bool
	flags      [len(engineFlags)]string
}

const expansionBudget = 64 << 20

// expansions keeps each text's latest expansion.
var expansions = memo.New[expansionKey, *atomic.Pointer[Expansion]](expansionBudget)

func (t *Template) expand(v *values) *Expansion {
	path, text := t.File.Path, t.text()
	key, flags := expansionKey{path: path, text: text, isBuilt: t.Build != nil}, map[string]string{}
	for i, name := range engineFlags {
		if value, given := v.world.Flags[name]; given {
			key.flags[i], flags[name] = "="+value, value
		}
	}
	const bytesPerExpression, smallOutput = 200, 16 << 10
	cost := len(engines) * (2*len(text) + bytesPerExpression*strings.Count(text, "$") + smallOutput)
	slot := expansions.Get(key, cost, func() *atomic.Pointer[Expansion] { return new(atomic.Pointer[Expansion]) })
	if latest := slot.Load(); latest != nil && latest.holdsFor(v) {
		return latest
	}

	e, runs := &Expansion{Text: text, isBuilt: key.isBuilt}, make([]*subst.Run, len(engines))
	for i, engine := range engines {
		e.asked = append(e.asked, newRecorder(v.lookup(engine)))
		runs[i] = engine.Run(subst.Input{Path: path, Text: text, Flags: flags, Lookup: e.asked[i].lookup})
		cost -= len(runs[i].Output)
	}
	e.Comparison, e.Uses = subst.Compare(runs), mergeUses(text, runs)
	e.YAML = sync.OnceValue(e.checkYAML)
	for _, asked := range e.asked {
		asked.source = nil // The cache must not keep the whole scenario alive.
	}
	if cost >= 0 { // Huge values can make the outputs far larger than what was budgeted.
		slot.Store(e)
	}
	return e
}

func (e *Expansion) holdsFor(v *values) bool {
	for i, run := range e.Runs {
		if !e.asked[i].holdsFor(v.lookup(run.Engine)) {
			return false
		}
	}
	return true
}
