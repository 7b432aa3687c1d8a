// Package render takes each template, or built kustomization, through every engine.
package render

import (
	"slices"
	"strings"
	"sync"

	"github.com/kubewhy/kubewhy/core/internal/clients"
	"github.com/kubewhy/kubewhy/core/internal/clusterctl"
	"github.com/kubewhy/kubewhy/core/internal/kustomize"
	"github.com/kubewhy/kubewhy/core/internal/model"
	"github.com/kubewhy/kubewhy/core/internal/source"
	"github.com/kubewhy/kubewhy/core/internal/subst"
)

// Rendered is the templates' part of a report, with what findings need to know.
type Rendered struct {
	Templates []model.Template
	Variables []model.Variable
	Lookup    *model.Lookup

	// Expanded are the templates, and the builds that succeeded.
	Expanded []*Template
	Builds   []*kustomize.Build
	// Engine is the one that the reader cares about.
	Engine     *subst.Engine
	Clusterctl *clusterctl.Config
	Search     *clusterctl.Search
}

// Template is a text under every engine.
type Template struct {
	*Expansion
	// File is the template, or the kustomization.
	File *source.File
	// Build is set for a kustomization. The engines' lines and ranges then count in its text: see Place.
	Build *kustomize.Build

	locator *locator
}

// All renders every template.
func All(w *source.World) *Rendered {
	values := newValues(w)
	r := &Rendered{Templates: []model.Template{}, Engine: chosenEngine(w), Clusterctl: values.clusterctl[clusterctl.Current]()}
	for _, file := range subjects(w) {
		t := &Template{File: file}
		if file.Role == model.RoleKustomization {
			t.Build = kustomize.Run(w, file)
			t.locator = &locator{build: t.Build}
			r.Builds = append(r.Builds, t.Build)
		}
		if t.Build == nil || t.Build.OK {
			t.Expansion = expand(values, file.Path, t.text())
			r.Expanded = append(r.Expanded, t)
		}
		r.Templates = append(r.Templates, t.report(values))
	}
	r.Search = r.Clusterctl.Search()
	r.Lookup, r.Variables = r.Search.Lookup, variables(w, r)
	return r
}

// subjects are the templates and the kustomizations to build, in the scenario's order.
func subjects(w *source.World) []*source.File {
	isRoot := map[*source.File]bool{}
	for _, file := range kustomize.Roots(w) {
		isRoot[file] = true
	}
	return slices.DeleteFunc(slices.Clone(w.Files), func(file *source.File) bool { return file.Role != model.RoleTemplate && !isRoot[file] })
}

// chosenEngine is the view's, and a8m by default. With no view at all, what only one engine reads gives it away.
func chosenEngine(w *source.World) *subst.Engine {
	isForClusterctl := func(file *source.File) bool {
		return file.Role == model.RoleClusterctl || file.Role != model.RoleKubeconfig && strings.Contains(file.Data, "cluster.x-k8s.io/")
	}
	switch engine := subst.Find(w.View.Engine); {
	case engine != nil:
		return engine
	case w.View.Name != "":
	case w.Flag("shell-format").IsSet():
		return subst.Find("gnu")
	case w.Flag("infrastructure").IsSet(), w.Flag("cluster-name").IsSet(), slices.ContainsFunc(w.Files, isForClusterctl):
		return subst.Find("clusterctl")
	}
	return subst.Find("a8m")
}

func (t *Template) text() string {
	if t.Build != nil {
		return t.Build.Text
	}
	return t.File.Data
}

// report copies what the cache holds, since the caller may change a report.
func (t *Template) report(values *values) model.Template {
	report := model.Template{Path: t.File.Path}
	if t.Build != nil {
		report.Build = &t.Build.Build
	}
	for i, engine := range subst.Engines() {
		result, stopped := t.stopped(engine, values)
		if !stopped {
			result = t.Runs[i].Result
			result.Spans = slices.Clone(result.Spans)
			if !result.OK {
				result.ErrorOrigin = t.PlaceOfLine(result.ErrorOrigin.Line)
			}
		}
		report.Results = append(report.Results, result)
	}
	if t.Expansion != nil {
		report.Differences, report.DifferencesOmitted = slices.Clone(t.Differences), t.Omitted
		for i, difference := range report.Differences {
			report.Differences[i].Origin = t.Place(difference.Origin.Line, difference.Text)
		}
	}
	return report
}

// stopped gives the result of an engine that never sees the text, because kustomize or clusterctl fails before.
func (t *Template) stopped(engine *subst.Engine, values *values) (model.Result, bool) {
	result := model.Result{Engine: engine.ID, Label: engine.Label, Version: engine.Version, Legacy: engine.Legacy}
	if t.Build != nil && !t.Build.OK {
		result.Error, result.ErrorOrigin = t.Build.Error, t.Build.ErrorOrigin
	} else if config := values.config(engine); config != nil && config.Failure != nil {
		result.Error, result.ErrorOrigin = config.Failure.Message, config.Failure.Origin
	}
	return result, result.Error != ""
}

// values is where the engines get their variables.
type values struct {
	world      *source.World
	clusterctl map[clusterctl.Release]func() *clusterctl.Config
}

func newValues(w *source.World) *values {
	v := &values{world: w, clusterctl: map[clusterctl.Release]func() *clusterctl.Config{}}
	namespace := sync.OnceValue(func() model.Value { return clusterctlNamespace(w) })
	for _, release := range []clusterctl.Release{clusterctl.Current, clusterctl.Legacy} {
		v.clusterctl[release] = sync.OnceValue(func() *clusterctl.Config { return clusterctl.Load(w, release, namespace) })
	}
	return v
}

// clusterctlNamespace is that of the kubeconfig's context. A scenario about templates seldom has one, and gets the default.
func clusterctlNamespace(w *source.World) model.Value {
	for _, outcome := range clients.Evaluate(w) {
		if outcome.ID == "clusterctl" && outcome.Namespace.Value != "" && !outcome.Namespace.Origin.Default {
			return outcome.Namespace
		}
	}
	return model.Value{Value: "default", Origin: model.Origin{Flag: "cluster-name", Default: true}}
}

// config is nil for an engine that reads only the environment.
func (v *values) config(engine *subst.Engine) *clusterctl.Config {
	switch {
	case !engine.Clusterctl:
		return nil
	case engine.Legacy:
		return v.clusterctl[clusterctl.Legacy]()
	}
	return v.clusterctl[clusterctl.Current]()
}

func (v *values) lookup(engine *subst.Engine) subst.Lookup {
	if config := v.config(engine); config != nil {
		return config.Get
	}
	return func(name string) (model.Value, bool) {
		if variable := v.world.Env.Lookup(name); variable != nil {
			return variable.Value, true
		}
		return model.Value{}, false
	}
}
