package check

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kubewhy/kubewhy/scripts/conformance/contract"
)

// knownDifference is a fault of the library in the released flux command that the newer one, which kubewhy runs, has lost.
type knownDifference struct {
	name, engine, example string
	explains              func(template string, command, library contract.Printed) bool
}

var caseOrLength = regexp.MustCompile(`\$\{(#\w|\w+[\^,:#%/])`)

var knownDifferences = []knownDifference{
	{
		name: "flux panics on a negative length", engine: "flux", example: "${A:2:-5}\n",
		explains: func(template string, command, _ contract.Printed) bool {
			return strings.Contains(template, "-") && strings.Contains(command.Said, "slice bounds out of range")
		},
	},
	{
		name: "flux --strict accepts an unset variable under an operator", engine: "flux-strict", example: "${N^^}\n",
		explains: func(template string, command, library contract.Printed) bool {
			return command.OK && strings.Contains(library.Said, "variable not set") && caseOrLength.MatchString(template)
		},
	},
}

// KnownDifferences returns a job for each known difference, which fails once that difference is gone.
func KnownDifferences() []Job {
	var jobs []Job
	for _, known := range knownDifferences {
		scenario := contract.New()
		scenario.Setenv("A", "val")
		scenario.Add("template", "template", known.example)
		jobs = append(jobs, Job{Name: known.name, Scenario: scenario, Tools: []string{known.engine}})
	}
	return jobs
}

// allowForFlux returns the answer that kubewhy must give: the command's, or the newer library's where they are known to differ.
func (c *checker) allowForFlux(id, template string, command contract.Printed) contract.Printed {
	library := c.bench.FluxLibrary(id, template)
	agree := command.OK == library.OK && (!command.OK || *command.Output == *library.Output)
	explained := !agree && slices.ContainsFunc(knownDifferences, func(known knownDifference) bool { return known.explains(template, command, library) })
	if !explained && slices.ContainsFunc(knownDifferences, func(known knownDifference) bool { return known.name == c.Name }) {
		c.differ(id, "known difference", "it is gone, and its allowance must go too")
	}
	if explained {
		return library
	}
	return command
}
