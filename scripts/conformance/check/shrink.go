package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/kubewhy/kubewhy/scripts/conformance/contract"
	"github.com/kubewhy/kubewhy/scripts/conformance/tools"
)

// Shrink drops files, variables, flags and lines for as long as a difference stays. It returns both as they end up.
func Shrink(bench *tools.Bench, scenario contract.Scenario, difference Difference) (contract.Scenario, Difference) {
	try := func(change func(*contract.Scenario)) bool {
		smaller := scenario
		smaller.Files, smaller.Env, smaller.Flags = slices.Clone(scenario.Files), maps.Clone(scenario.Env), maps.Clone(scenario.Flags)
		change(&smaller)
		outcome, err := Run(bench, Job{Scenario: smaller, Tools: []string{toolOf(difference.Tool)}})
		for _, found := range outcome.Differences {
			if err == nil && found.Tool == difference.Tool && found.Point == difference.Point {
				scenario, difference = smaller, found
				return true
			}
		}
		return false
	}
	for i := range slices.Backward(scenario.Files) {
		try(func(s *contract.Scenario) { s.Files = slices.Delete(s.Files, i, i+1) })
	}
	for _, name := range slices.Sorted(maps.Keys(scenario.Env)) {
		try(func(s *contract.Scenario) { delete(s.Env, name) })
	}
	for _, name := range slices.Sorted(maps.Keys(scenario.Flags)) {
		try(func(s *contract.Scenario) { delete(s.Flags, name) })
	}
	for i := range scenario.Files {
		lines := slices.Collect(strings.Lines(scenario.Files[i].Text))
		for start := 0; start < len(lines); {
			fewer := slices.Delete(slices.Clone(lines), start, blockEnd(lines, start))
			if try(func(s *contract.Scenario) { s.Files[i].Text = strings.Join(fewer, "") }) {
				lines = fewer
			} else {
				start++
			}
		}
	}
	return scenario, difference
}

// blockEnd returns the index after a line and the lines that are indented below it.
func blockEnd(lines []string, start int) int {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
	end := start + 1
	for end < len(lines) && indent(lines[end]) > indent(lines[start]) {
		end++
	}
	return end
}
