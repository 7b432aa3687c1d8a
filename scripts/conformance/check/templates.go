package check

import (
	"slices"

	"github.com/kubewhy/kubewhy/scripts/conformance/contract"
	"github.com/kubewhy/kubewhy/scripts/conformance/tools"
)

func (c *checker) templates() {
	for _, file := range c.Scenario.WithRole("template") {
		c.engines(c.reported(file.Path), file.Data())
	}
	for _, file := range c.Scenario.WithRole("kustomization") {
		real, ours := c.bench.Kustomize(file.Path), c.reported(file.Path)
		if c.wants("kustomize") && c.bothSucceed("kustomize", real.OK, real.Said, ours.Build.OK, ours.Build.Error) {
			c.sameText("kustomize", "output", *real.Output, ours.Build.Text)
		}
		if real.OK {
			c.engines(ours, *real.Output)
		}
	}
}

func (c *checker) reported(path string) contract.Template {
	for _, template := range c.report.Templates {
		if template.Path == path {
			return template
		}
	}
	return contract.Template{Path: path}
}

func (c *checker) engines(template contract.Template, text string) {
	answers := map[string]contract.Printed{}
	for _, id := range tools.EngineIDs {
		if !c.wants(id) || !tools.Comparable(id, text) {
			continue
		}
		real := c.bench.Substitute(id, text)
		if id == "flux" || id == "flux-strict" {
			real = c.allowForFlux(id, text, real)
		}
		if !real.OK {
			real.Output = nil
		}
		answers[id] = real
		if recorded, isRecorded := c.Recorded.Templates[template.Path][id]; isRecorded {
			if recorded.OK != real.OK {
				c.differ(id, "recorded ok", "the case has %t, and the real tool %t %s", recorded.OK, real.OK, real.Said)
			}
			c.stillTrue(id, "output", recorded.Output, real.Output)
		}
		at := slices.IndexFunc(template.Results, func(result contract.Result) bool { return result.Engine == id })
		if at < 0 {
			c.differ(id, "missing", "kubewhy's report has no such result for %s", template.Path)
		} else if ours := template.Results[at]; c.bothSucceed(id, real.OK, real.Said, ours.OK, ours.Error) {
			c.sameText(id, "output", *real.Output, ours.Data())
		}
	}
	c.Real.Templates[template.Path] = answers
}

func (c *checker) lookup() {
	if !c.wants("lookup") || c.Scenario.Flags["infrastructure"] == "" {
		return
	}
	real, ours := c.bench.Lookup(), c.report.Lookup
	c.Real.Lookup = *real.Output
	if c.Recorded.Lookup != "" {
		c.stillTrue("lookup", "file", &c.Recorded.Lookup, real.Output)
	}
	if c.bothSucceed("lookup", real.OK, real.Said, ours.Error == "", ours.Error) {
		c.equal("lookup", "file", *real.Output, ours.Value)
		c.equal("lookup", "download", *real.Output == "", ours.Unknown)
	}
}
