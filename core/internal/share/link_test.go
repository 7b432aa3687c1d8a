package share_test

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubewhy/kubewhy/core"
	"github.com/kubewhy/kubewhy/core/internal/share"
)

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// The files in testdata/links are frozen: every release must open them, and lose no field.
func TestFrozenLinksOpenWhole(t *testing.T) {
	links, _ := filepath.Glob("../../../testdata/links/*.link")
	if len(links) < 3 {
		t.Fatalf("found only %v", links)
	}
	for _, link := range links {
		file := strings.TrimSuffix(link, ".link") + ".json"
		for _, path := range []string{link, file} {
			scenario, err := core.Open(read(t, path))
			if err != nil {
				t.Fatalf("%s: %v", path, err)
			}
			var want, got any
			if json.Unmarshal([]byte(read(t, file)), &want) != nil || json.Unmarshal([]byte(toJSON(scenario)), &got) != nil {
				t.Fatalf("%s is not JSON", file)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s:\n%s", path, diff)
			}
			mustEvaluate(t, scenario)
		}
	}
}

func linkOf(text string) string {
	var packed bytes.Buffer
	deflater, _ := flate.NewWriter(&packed, flate.BestSpeed)
	_, _ = deflater.Write([]byte(text)) // A buffer takes every write.
	_ = deflater.Close()
	return "#v1." + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func TestOpenTakesWhatMailAndEditorsLeave(t *testing.T) {
	want := scenarioOf(file("kubeconfig", "config", kubeconfigWith("token: abc")))
	link := share.Link("https://docs.test/v2.1/play/?a=b#old", want)
	_, fragment, _ := strings.Cut(link, "#")
	for name, text := range map[string]string{
		"link": link, "fragment": "#" + fragment, "without #": fragment, "padded": link + "==",
		"escaped #": strings.Replace(link, "#", "%23", 1), "white space": "\ufeff \n" + link + "\r\n",
		"folded": strings.ReplaceAll(fold(link, 72), "\n", "\r\n"), "quoted": indent(fold(link, 60), "> "),
		"in a sentence": "See <" + link + ">, and tell me", "in Markdown": "[here](" + link + ").",
		"JSON": toJSON(want), "JSON with a mark": "\ufeff\n" + toJSON(want), "JSON in UTF-16": utf16LE("\ufeff" + toJSON(want)),
		"a later field": strings.Replace(toJSON(want), "{", `{"later":[1],`, 1),
	} {
		if got, err := core.Open(text); err != nil || !cmp.Equal(got, want) {
			t.Errorf("%s: %v\n%s", name, err, cmp.Diff(want, got))
		}
	}
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"", "neither a scenario's JSON nor a kubewhy link"},
		{"https://docs.test/", "neither a scenario's JSON nor a kubewhy link"},
		{"#v2.AAAA", "version 2, which is newer"},
		{"#v1._____w", "damaged"},
		{linkOf(`{"version":2,"files":{}}`), "version 2, which is newer"},
		{linkOf("[]"), "not a JSON object"},
		{linkOf(strings.Repeat(" ", 65<<20)), "too large"},
		{`{"files":[]}`, "no version"},
		{"{\n\"version\": 1,\n\"files\": [,]}", "not valid JSON at line 3"},
		{"{\n\"version\": 1,", "not valid JSON at line 2"},
		{"{\"version\": 1,\n\"env\": {\"PIN\": 987654}}", "`env` at line 2 cannot be a JSON number"},
		{"{\"version\": 1, \"files\": [{\"text\": \"\xff\"}]}", "not UTF-8"},
	} {
		if _, err := core.Open(c.text); err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "987654") {
			t.Errorf("%.40q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestEveryShortenedLinkSaysSo(t *testing.T) {
	link := share.Link("", scenarioOf(file("kubeconfig", "config", kubeconfigWith("token: abc"))))
	for length := len("#v1."); length < len(link); length++ {
		if _, err := core.Open(link[:length]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("%d of %d characters: %v", length, len(link), err)
		}
	}
}

func FuzzOpen(f *testing.F) {
	for _, name := range []string{"v1-every-field.link", "v1-from-node.link", "v1-from-node.json"} {
		f.Add(read(f, "../../../testdata/links/"+name))
	}
	f.Fuzz(func(t *testing.T, text string) {
		scenario, err := core.Open(text)
		if err != nil {
			return
		}
		if again, err := core.Open(share.Link("", scenario)); err != nil || toJSON(again) != toJSON(scenario) {
			t.Errorf("its own link opens as %+v, %v", again, err)
		}
	})
}
