package subst

import (
	"encoding/base64"
	"strings"
	"unicode/utf8"

	"github.com/kubewhy/kubewhy/core/internal/model"
)

// writer takes an engine's pieces in order, and copies the text between them.
type writer struct {
	Input
	run     *Run
	explain bool
	known   map[string]*expansion
	lines   lineCounter

	output strings.Builder
	// done is how much of the template has been written, and count in how many pieces.
	done, count int
	failure     *failure
	failedAt    int
}

func newWriter(engine *Engine, input Input, explain bool) *writer {
	result := model.Result{Engine: engine.ID, Label: engine.Label, Version: engine.Version, Legacy: engine.Legacy}
	w := &writer{Input: input, explain: explain, known: map[string]*expansion{}, lines: lineCounter{text: input.Text}}
	w.run = &Run{Result: result, Engine: engine, Input: input}
	return w
}

// evaluate writes the piece from start to end, and computes it only if its text is new.
func (w *writer) evaluate(start, end int, compute func(text string) *expansion) *expansion {
	text := w.Text[start:end]
	e := w.known[text]
	if e == nil {
		e = compute(text)
		if len(w.known) < MaxExplained {
			w.known[text] = e
		}
	}
	w.put(start, e)
	return e
}

// put writes the text up to a piece, and then the piece.
func (w *writer) put(start int, e *expansion) {
	if e.failure != nil {
		w.fail(start, e.failure)
	}
	if e.unknown {
		w.warn(start, "Only a real shell can fill this in, so the output lacks its value.")
	}
	w.write(w.Text[w.done:start], w.done)
	w.write(e.output, start)
	w.done = start + len(e.text)
	if w.count++; w.explain && w.count <= MaxExplained {
		w.run.pieces = append(w.run.pieces, piece{start, e})
	}
}

func (w *writer) write(text string, offset int) {
	switch {
	case w.failure != nil || text == "":
	case w.output.Len()+len(text) > MaxOutput:
		w.fail(offset, errOutputLimit)
	default:
		if w.output.Cap() == 0 {
			w.output.Grow(min(len(w.Text)+len(w.Text)/4, MaxOutput))
		}
		w.output.Grow(len(text))
		w.output.WriteString(text)
	}
}

func (w *writer) fail(offset int, f *failure) {
	if w.failure == nil || f.stage < w.failure.stage {
		w.failure, w.failedAt = f, offset
	}
}

func (w *writer) warn(offset int, note string) {
	if len(w.run.Warnings) < maxListed {
		origin := model.Origin{Path: w.Path, Line: w.lines.at(offset)}
		w.run.Warnings = append(w.run.Warnings, model.Place{Note: note, Origin: origin})
	}
}

func (w *writer) finish() *Run {
	w.write(w.Text[w.done:], w.done)
	run := w.run
	if w.failure != nil {
		run.Error, run.Refused, run.Warnings = w.failure.message, w.failure.stage == refusing, nil
		run.ErrorOrigin = model.Origin{Path: w.Path, Line: w.lines.at(w.failedAt)}
	} else {
		run.OK, run.Output = true, w.output.String()
	}
	if !utf8.ValidString(run.Output) {
		run.OutputBase64 = base64.StdEncoding.EncodeToString([]byte(run.Output))
	}
	if w.explain {
		run.Spans = run.spans()
		run.SpansOmitted = w.count - len(run.Spans)
	}
	return run
}
