package bridge

import (
	"encoding/json"
	"fmt"

	"github.com/kubewhy/kubewhy/core"
)

type method func(scenario core.Scenario, options json.RawMessage) (any, error)

var methods = map[string]method{
	"evaluate":   withOptions(evaluate),
	"report":     withOptions(report),
	"fix":        withOptions(fix),
	"merge":      withOptions(core.Merge),
	"substitute": withOptions(core.Substitute),
	"share":      withOptions(core.Share),
	"detect":     onOneFile(detect),
	"open":       onOneFile(open),
}

func withOptions[Options, Result any](call func(core.Scenario, Options) (Result, error)) method {
	return func(scenario core.Scenario, text json.RawMessage) (any, error) {
		var options Options
		if len(text) > 0 {
			if err := json.Unmarshal(text, &options); err != nil {
				return nil, fmt.Errorf("unusable options: %w", err)
			}
		}
		return call(scenario, options)
	}
}

type reportOptions struct {
	Reveal bool `json:"reveal"`
}

func report(scenario core.Scenario, options reportOptions) (core.Report, error) {
	whole, err := core.Evaluate(scenario)
	if err != nil || options.Reveal {
		return whole, err
	}
	return core.Mask(scenario, whole), nil
}

func evaluate(scenario core.Scenario, options reportOptions) (packedReport, error) {
	whole, err := core.Evaluate(scenario)
	if err != nil {
		return packedReport{}, err
	}
	shown := visible(whole, scenario.View)
	if !options.Reveal {
		shown = core.Mask(scenario, shown)
	}
	return pack(shown), nil
}

// onOneFile serves the methods whose input is no scenario. It travels as the only file of one.
func onOneFile[Result any](call func(core.File) (Result, error)) method {
	return func(scenario core.Scenario, _ json.RawMessage) (any, error) {
		if len(scenario.Files) != 1 {
			return nil, fmt.Errorf("one file is needed, not %d", len(scenario.Files))
		}
		return call(scenario.Files[0])
	}
}

func detect(file core.File) (core.File, error) { return core.Detect(file), nil }

func open(file core.File) (core.Scenario, error) { return core.Open(file.Text) }

type fixOptions struct {
	Finding int `json:"finding"`
}

func fix(scenario core.Scenario, options fixOptions) (*core.Fix, error) {
	whole, err := core.Evaluate(scenario)
	if err != nil {
		return nil, err
	}
	if i := options.Finding; i >= 0 && i < len(whole.Findings) && whole.Findings[i].Fix != nil {
		return whole.Findings[i].Fix, nil
	}
	return nil, fmt.Errorf("finding %d has no fix", options.Finding)
}
