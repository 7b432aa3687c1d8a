package kubeconfig

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"
	sigsyaml "sigs.k8s.io/yaml"
)

func TestHoldingDataBackChangesNoByte(t *testing.T) {
	long := func(start, fill string) string { return start + strings.Repeat(fill, 200-len(start)) }
	text := rapid.SampledFrom([]string{
		"", "null", "key-data", "a-data", long("LS0t", "Q"), long("y", "+"), long("AA", "/")[:198] + "==",
		long("1", "2"), long("+", "0"), long("0x", "f"), long("1e", "0"), long("/", "a"), long("a b", "c"), long("a: ", "c"),
		long("a\n", "c"), long(`b-data":"`, "c"), long("long", "k") + "-data", heldBack + "0", "*-data",
	})
	object := rapid.MapOfN(text, text, 0, 4)
	rapid.Check(t, func(t *rapid.T) {
		data, err := json.Marshal(rapid.SliceOfN(object, 1, 3).Draw(t, "objects"))
		if err != nil {
			t.Fatal(err)
		}
		want, wantErr := sigsyaml.JSONToYAML(data)
		if got, err := jsonToYAML(data); got != string(want) || (err == nil) != (wantErr == nil) {
			t.Fatalf("got %v\n%s\nwant %v\n%s", err, got, wantErr, want)
		}
	})
}
