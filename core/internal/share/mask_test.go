package share_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubewhy/kubewhy/core"
)

const dots = "••••••••"

func masked(t *testing.T, scenario core.Scenario) core.Report {
	t.Helper()
	return core.Mask(scenario, mustEvaluate(t, scenario))
}

func TestMaskHidesAShortSecretAndNothingElse(t *testing.T) {
	scenario := withEnv(scenarioOf(file("template", "a", "name: web\na: ${PIN}-${NAME}\nb: ${PIN^^}\nc: ${NAME}\n")), "PIN", "web", "NAME", "shop")
	report := masked(t, scenario)
	for _, result := range report.Templates[0].Results {
		if result.Engine != "flux" {
			continue
		}
		var got []string
		for _, span := range result.Spans {
			got = append(got, result.Output[span.Output.Start:span.Output.End])
		}
		if want := "name: web\na: " + dots + "-shop\nb: " + dots + "\nc: shop\n"; result.Output != want || !cmp.Equal(got, []string{dots, "shop", dots, "shop"}) {
			t.Errorf("got %q with the spans %q", result.Output, got)
		}
	}
	if all := toJSON(report); strings.Contains(all, "WEB") || strings.Contains(all, `"web"`) {
		t.Errorf("the secret is in %s", all)
	}
}

func TestMaskKeepsLinesAndSpansOfABuild(t *testing.T) {
	scenario := withEnv(scenarioOf(
		file("kustomization", "kustomization.yaml", "resources: [s.yaml]\n"),
		file("other", "s.yaml", "apiVersion: v1\nkind: Secret\nmetadata:\n  name: ${NAME}\ndata:\n  a: "+b64(strings.Repeat(marker, 20))+"\n"),
	), "NAME", "shop")
	raw, template := mustEvaluate(t, scenario).Templates[0], masked(t, scenario).Templates[0]
	span := template.Results[0].Spans[0]
	if got := template.Build.Text[span.Template.Start:span.Template.End]; got != "${NAME}" || holds(toJSON(template), marker) {
		t.Errorf("the span is %q in %s", got, toJSON(template))
	}
	if strings.Count(raw.Build.Text, "\n") != strings.Count(template.Build.Text, "\n") {
		t.Errorf("lines moved in %s", template.Build.Text)
	}
}

func TestMaskTakesFilesOutOfFixes(t *testing.T) {
	report := masked(t, scenarioOf(file("kubeconfig", "config", b64(kubeconfigWith("token: abc")))))
	for _, finding := range report.Findings {
		if finding.Code == "wrapped-kubeconfig" && finding.Fix != nil {
			if change := finding.Fix.Files[0]; change.Path != "/home/me/config" || change.Text+change.Base64 != "" {
				t.Errorf("got %+v", change)
			}
			return
		}
	}
	t.Errorf("no fix in %+v", report.Findings)
}

func TestMaskLeavesTheAnswerAlone(t *testing.T) {
	for name, scenario := range recordedScenarios(t) {
		raw := mustEvaluate(t, scenario)
		report := core.Mask(scenario, raw)
		for i, client := range raw.Clients {
			now := report.Clients[i]
			if now.Server != client.Server || now.Context != client.Context || now.Error != client.Error {
				t.Errorf("%s: %s", name, cmp.Diff(client, now))
			}
		}
		for i, finding := range raw.Findings {
			if report.Findings[i].Message != finding.Message {
				t.Errorf("%s: %s", name, report.Findings[i].Message)
			}
		}
	}
}

// BenchmarkKeystroke shows Mask beside the evaluation that it follows, after an edit to one document of a large template.
func BenchmarkKeystroke(b *testing.B) {
	var text strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&text, "---\napiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: ${NAME}-%d\n  namespace: default\nspec:\n"+
			"  replicas: 3\n  template:\n    spec:\n      containers:\n      - image: registry.test/app:1.%d\n        password: ${DB_PASSWORD}\n", i, i)
	}
	scenario := withEnv(scenarioOf(file("template", "a", ""), file("kubeconfig", "config", kubeconfigWith("token: "+marker))), "NAME", "shop", "DB_PASSWORD", marker)
	edits := 0
	for _, step := range []string{"evaluate", "evaluate and mask"} {
		b.Run(step, func(b *testing.B) {
			for b.Loop() {
				edits++
				scenario.Files[0].Text = fmt.Sprintf("# %d\n%s", edits, text.String())
				if report := mustEvaluate(b, scenario); step != "evaluate" {
					core.Mask(scenario, report)
				}
			}
		})
	}
}

func TestMaskHidesASecretThatAMessageCutsShort(t *testing.T) {
	const secret = "Zq7markerThatIsLongEnough"
	for padding := 170; padding < 196; padding++ {
		scenario := withEnv(scenarioOf(), "MY_TOKEN", secret, "KUBECONFIG", "/"+strings.Repeat("x", padding)+secret)
		if all := toJSON(masked(t, scenario)); strings.Contains(all, secret[:4]) {
			t.Fatalf("after %d bytes, the secret's start is in %s", padding, all)
		}
	}
}

func TestAPluginsPathMayHaveSpaces(t *testing.T) {
	const command = `C:\Program Files\Google Cloud\gke-gcloud-auth-plugin.exe`
	if text := masked(t, scenarioOf(file("kubeconfig", "config", kubeconfigWith("exec:\n  command: "+command)))).Merged.Text; !strings.Contains(text, command) {
		t.Error(text)
	}
}
