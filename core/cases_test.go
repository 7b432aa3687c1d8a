package core_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubewhy/kubewhy/core"
	"github.com/kubewhy/kubewhy/core/internal/scenariotest"
)

// recordedCase is a scenario with what the real tools did, and what kubewhy must say about it.
type recordedCase struct {
	Scenario core.Scenario
	Expect   struct {
		Clients   map[string]recordedClient
		Templates map[string]map[string]struct {
			OK     bool
			Output *string
		}
		Origins          map[string]core.Origin
		Lookup           string
		Findings, Absent []string
		AfterFix         *struct {
			Code    string
			Kubectl recordedClient
		}
	}
}

type recordedClient struct {
	OK                       bool
	Server, Token, Namespace *string
}

func TestRecordedCases(t *testing.T) {
	paths, err := filepath.Glob("../testdata/cases/*/*.json")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(filepath.Dir(path))+"/"+strings.TrimSuffix(filepath.Base(path), ".json"), func(t *testing.T) {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			var c recordedCase
			if err := json.Unmarshal(data, &c); err != nil {
				t.Fatal(err)
			}
			report := mustEvaluate(t, c.Scenario)
			c.checkClients(t, report)
			c.checkTemplates(t, report)
			c.checkFindings(t, report)
		})
	}
}

func mustEvaluate(t *testing.T, scenario core.Scenario) core.Report {
	t.Helper()
	report, err := core.Evaluate(scenario)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func (want recordedClient) check(t *testing.T, got core.Client) {
	t.Helper()
	if got.OK != want.OK || got.OK == (got.Error != "") {
		t.Errorf("%s: ok is %v with error %q, and the real one's is %v", got.ID, got.OK, got.Error, want.OK)
	}
	for name, pair := range map[string][2]*string{
		"server": {&got.Server.Value, want.Server}, "token": {&got.Token.Value, want.Token}, "namespace": {&got.Namespace.Value, want.Namespace},
	} {
		if pair[1] != nil && *pair[0] != *pair[1] {
			t.Errorf("%s: %s is %q, and the real one's is %q", got.ID, name, *pair[0], *pair[1])
		}
	}
}

func (c recordedCase) checkClients(t *testing.T, report core.Report) {
	t.Helper()
	for id, want := range c.Expect.Clients {
		want.check(t, scenariotest.Client(t, report, id))
	}
	for key, want := range c.Expect.Origins {
		dot := strings.LastIndexByte(key, '.')
		client := scenariotest.Client(t, report, key[:dot])
		got := map[string]core.Value{"context": client.Context, "server": client.Server, "token": client.Token, "namespace": client.Namespace}[key[dot+1:]]
		if got.Origin != want {
			t.Errorf("%s comes from %+v, want %+v", key, got.Origin, want)
		}
	}
}

func (c recordedCase) checkTemplates(t *testing.T, report core.Report) {
	t.Helper()
	results := map[[2]string]core.Result{}
	for _, template := range report.Templates {
		for _, result := range template.Results {
			results[[2]string{template.Path, result.Engine}] = result
		}
	}
	for path, engines := range c.Expect.Templates {
		for engine, want := range engines {
			got := results[[2]string{path, engine}]
			if got.OK != want.OK || got.OK == (got.Error != "") {
				t.Errorf("%s: ok is %v with error %q, and the real one's is %v", engine, got.OK, got.Error, want.OK)
			} else if want.Output != nil && got.Output != *want.Output {
				t.Errorf("%s: output is %q, and the real one's is %q", engine, got.Output, *want.Output)
			}
		}
	}
	if want := c.Expect.Lookup; want != "" && (report.Lookup == nil || report.Lookup.Value != want) {
		t.Errorf("lookup is %+v, and clusterctl reads %s", report.Lookup, want)
	}
}

func (c recordedCase) checkFindings(t *testing.T, report core.Report) {
	t.Helper()
	for _, code := range c.Expect.Findings {
		scenariotest.Finding(t, report, code)
	}
	for _, code := range c.Expect.Absent {
		if slices.Contains(scenariotest.Codes(report), code) {
			t.Errorf("%s is a false alarm", code)
		}
	}
	said := map[string]bool{}
	for i, finding := range report.Findings {
		order := []string{"error", "warning", "info"}
		if i > 0 && slices.Index(order, string(finding.Severity)) < slices.Index(order, string(report.Findings[i-1].Severity)) {
			t.Errorf("%s comes after a milder finding", finding.Code)
		}
		if said[finding.Message] {
			t.Errorf("said twice: %s", finding.Message)
		}
		said[finding.Message] = true
	}
	if after := c.Expect.AfterFix; after != nil {
		fix := scenariotest.Finding(t, report, after.Code).Fix
		if fix == nil {
			t.Fatalf("%s offers no fix", after.Code)
		}
		after.Kubectl.check(t, mustEvaluate(t, scenariotest.WithFix(c.Scenario, fix)).Clients[0])
	}
}
