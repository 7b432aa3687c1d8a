package diagnose

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubewhy/kubewhy/core/internal/model"
)

// maxPerCode keeps a report readable, and its fixes from repeating a large file without end.
const maxPerCode = 50

// causes lists the codes of which a finding can be the consequence, most likely first.
var causes = map[string][]string{
	"crossed-credentials": {"shadowed-entry"},
	"dangling-reference":  {"concatenated-files"},
	"unusable-entry":      {"wrong-type"},
	"yaml-broken":         {"unset-variable", "foreign-variable"},
	"localhost-fallback":  fallbackCauses,
	"in-cluster-fallback": fallbackCauses,
}

var fallbackCauses = []string{
	"terraform-ignores-kubeconfig", "tilde-not-expanded", "wrong-separator", "list-as-path", "file-missing",
	"kubeconfig-glob", "wrapped-kubeconfig", "invalid-yaml", "dangling-reference", "no-current-context",
}

// rank puts the worst first, and among equals those that affect the chosen client or engine.
// A consequence follows its cause, which is then as severe as it is.
func rank(f *Facts, findings []model.Finding) []model.Finding {
	f.softenForOldVersions(findings)
	slices.SortStableFunc(findings, f.compareFindings)
	groups := groupByCause(capped(findings))
	slices.SortStableFunc(groups, func(a, b []model.Finding) int { return f.compareFindings(a[0], b[0]) })
	return append([]model.Finding{}, slices.Concat(groups...)...)
}

func badness(severity model.Severity) int {
	return slices.Index([]model.Severity{model.SeverityInfo, model.SeverityWarning, model.SeverityError}, severity)
}

func (f *Facts) compareFindings(a, b model.Finding) int {
	return cmp.Or(badness(b.Severity)-badness(a.Severity), f.distance(a)-f.distance(b))
}

func (f *Facts) distance(finding model.Finding) int {
	ids := slices.Concat(finding.Clients, finding.Engines)
	if len(ids) == 0 || slices.Contains(ids, f.lead().ID) || slices.Contains(ids, f.Rendered.Engine.ID) {
		return 0
	}
	return 1
}

// softenForOldVersions makes a finding info if it affects only superseded versions that the reader has not chosen.
func (f *Facts) softenForOldVersions(findings []model.Finding) {
	isOld := map[string]bool{}
	for _, client := range f.Clients {
		isOld[client.ID] = client.Legacy && client != f.lead()
	}
	oldEngine := map[string]bool{}
	for _, template := range f.Rendered.Templates {
		for _, result := range template.Results {
			oldEngine[result.Engine] = result.Legacy && result.Engine != f.View.Engine
		}
	}
	for i, finding := range findings {
		affectsCurrent := slices.ContainsFunc(finding.Clients, func(id string) bool { return !isOld[id] }) ||
			slices.ContainsFunc(finding.Engines, func(id string) bool { return !oldEngine[id] })
		if len(finding.Clients)+len(finding.Engines) > 0 && !affectsCurrent && finding.Code != codeGuardFailed {
			findings[i].Severity = model.SeverityInfo
		}
	}
}

func capped(findings []model.Finding) []model.Finding {
	var kept []model.Finding
	counts, lastKept := map[string]int{}, map[string]int{}
	for _, finding := range findings {
		if counts[finding.Code]++; counts[finding.Code] <= maxPerCode {
			lastKept[finding.Code] = len(kept)
			kept = append(kept, finding)
		}
	}
	for code, count := range counts {
		if count > maxPerCode {
			kept[lastKept[code]].Message += fmt.Sprintf(" %d more like this are not listed.", count-maxPerCode)
		}
	}
	return kept
}

// groupByCause returns each cause with its consequences. One that is milder than its cause stands alone,
// so that severity never rises down the list.
func groupByCause(findings []model.Finding) [][]model.Finding {
	groups := make([][]model.Finding, len(findings))
	for i, finding := range findings {
		groups[i] = []model.Finding{finding}
	}
	for i, finding := range findings {
		cause := findCause(findings, finding)
		if cause < 0 || len(groups[i]) != 1 || len(groups[cause]) == 0 || badness(finding.Severity) < badness(groups[cause][0].Severity) {
			continue
		}
		finding.Consequence = true
		groups[cause][0].Severity = finding.Severity
		groups[cause], groups[i] = append(groups[cause], finding), nil
	}
	return slices.DeleteFunc(groups, func(group []model.Finding) bool { return len(group) == 0 })
}

// findCause wants a finding at a place that the consequence names or, for a fallback, about the same client.
func findCause(findings []model.Finding, consequence model.Finding) int {
	for _, code := range causes[consequence.Code] {
		at := slices.IndexFunc(findings, func(cause model.Finding) bool {
			switch {
			case cause.Code != code:
				return false
			case consequence.Code == "crossed-credentials", consequence.Code == "yaml-broken":
				return slices.ContainsFunc(consequence.Related, func(place model.Place) bool { return place.Origin == cause.Origin })
			case consequence.Code == "unusable-entry":
				return cause.Origin.Path == consequence.Origin.Path && cause.Origin.Line == consequence.Origin.Line
			case consequence.Code == "dangling-reference":
				return consequence.Origin.Path == "" || consequence.Origin.Path == cause.Origin.Path
			}
			return slices.ContainsFunc(cause.Clients, func(id string) bool { return slices.Contains(consequence.Clients, id) })
		})
		if at >= 0 {
			return at
		}
	}
	return -1
}
