// Package core explains which cluster each Kubernetes tool would reach, and what each envsubst makes of a template.
//
// Its functions are pure: they touch no file, environment, clock or network, and run nothing.
// They are safe for concurrent use.
package core

import (
	"github.com/kubewhy/kubewhy/core/internal/clients"
	"github.com/kubewhy/kubewhy/core/internal/diagnose"
	"github.com/kubewhy/kubewhy/core/internal/kubeconfig"
	"github.com/kubewhy/kubewhy/core/internal/memo"
	"github.com/kubewhy/kubewhy/core/internal/model"
	"github.com/kubewhy/kubewhy/core/internal/render"
	"github.com/kubewhy/kubewhy/core/internal/source"
)

// Evaluate reports what every client and engine does with a scenario. The report holds secrets: see Mask.
//
// A broken file is part of the report. The error is for a scenario that is itself unusable.
// A report shares some of its slices with later ones: do not write to them.
func Evaluate(scenario Scenario) (Report, error) {
	memo.Tick()
	world, err := source.New(scenario)
	if err != nil {
		return Report{}, err
	}
	facts := &diagnose.Facts{World: world, Clients: clients.Evaluate(world), Rendered: render.All(world)}
	report := Report{
		Version:   model.FormatVersion,
		Merged:    kubeconfig.Describe(world),
		Templates: facts.Rendered.Templates,
		Variables: facts.Rendered.Variables,
		Lookup:    facts.Rendered.Lookup,
		Findings:  diagnose.All(facts),
	}
	for _, outcome := range facts.Clients {
		report.Clients = append(report.Clients, outcome.Client)
	}
	return report, nil
}
