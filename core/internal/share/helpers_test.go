package share_test

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/kubewhy/kubewhy/core"
	"github.com/kubewhy/kubewhy/core/internal/testseed"
)

func TestMain(m *testing.M) { testseed.Main(m) }

// tester is what testing and rapid have in common.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
	Errorf(format string, args ...any)
}

func scenarioOf(files ...core.File) core.Scenario { return core.Scenario{Version: 1, Files: files} }

func file(role core.Role, path, text string) core.File {
	return core.File{Path: "/home/me/" + path, Role: role, Text: text}
}

func withEnv(scenario core.Scenario, pairs ...string) core.Scenario {
	scenario.Env = map[string]*string{}
	for i := 0; i < len(pairs); i += 2 {
		scenario.Env[pairs[i]] = &pairs[i+1]
	}
	return scenario
}

// kubeconfigWith is a working kubeconfig whose user has the given lines.
func kubeconfigWith(user string) string {
	return "apiVersion: v1\nkind: Config\ncurrent-context: dev\nclusters:\n- name: dev\n  cluster:\n    server: https://dev.k8s.test:6443\n" +
		"contexts:\n- name: dev\n  context:\n    cluster: dev\n    user: me\nusers:\n- name: me\n  user:\n" + indent(user, "    ")
}

func indent(text, by string) string {
	return by + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+by) + "\n"
}

func b64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func fold(text string, width int) string {
	if len(text) <= width {
		return text + "\n"
	}
	return text[:width] + "\n" + fold(text[width:], width)
}

func pemOf(label, content string) string {
	return "-----BEGIN " + label + "-----\n" + fold(b64(strings.Repeat(content+"|", 8)), 64) + "-----END " + label + "-----\n"
}

func utf16LE(text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func toJSON(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

func mustShare(t tester, scenario core.Scenario, options core.ShareOptions) core.Shared {
	t.Helper()
	shared, err := core.Share(scenario, options)
	if err != nil {
		t.Fatalf("Share: %v", err)
	}
	return shared
}

func mustEvaluate(t tester, scenario core.Scenario) core.Report {
	t.Helper()
	report, err := core.Evaluate(scenario)
	if err != nil {
		t.Fatalf("Evaluate: %v", err)
	}
	return report
}

var (
	layout    = strings.NewReplacer(`\r`, "", `\n`, "", "\r", "", "\n", "", " ", "")
	base64Run = regexp.MustCompile(`[A-Za-z0-9+/]{12,}`)
)

// holds looks for a marker as it is, with URL or JSON escapes, in UTF-16, and in base64 at any offset, folded or nested.
func holds(text, marker string) bool { return holdsWithin(text, marker, 3) }

func holdsWithin(text, marker string, depth int) bool {
	quoted := strings.Trim(toJSON(marker), `"`)
	for _, form := range []string{marker, url.QueryEscape(marker), quoted, strings.Trim(toJSON(quoted), `"`), utf16LE(marker)[:2*len(marker)-1]} {
		if strings.Contains(strings.ToLower(text), strings.ToLower(form)) {
			return true
		}
	}
	if depth == 0 {
		return false
	}
	for _, run := range base64Run.FindAllString(layout.Replace(strings.ReplaceAll(text, "\x00", "")), -1) {
		for shift := range 4 {
			decoded, _ := base64.RawStdEncoding.DecodeString(run[shift:]) // What decodes before an error counts.
			if holdsWithin(string(decoded), marker, depth-1) {
				return true
			}
		}
	}
	return false
}
