package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// generateFrom reads single quotes as backquotes.
func generateFrom(t *testing.T, source string) (string, error) {
	t.Helper()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "a.go"), []byte(strings.ReplaceAll(source, "'", "`")), 0o600); err != nil {
		t.Fatal(err)
	}
	return generate(folder)
}

func TestGenerate(t *testing.T) {
	got, err := generateFrom(t, `package a
type Kind string
const (
	Big   Kind = "big"
	Small Kind = "small"
)
// Thing is
// a thing.
type Thing struct {
	Base
	// Kinds may be absent.
	Kinds  []Kind             'json:"kinds,omitempty"'
	Next   *Thing             'json:"next,omitempty"'
	Env    map[string]*string 'json:"env"'
	Hidden bool               'json:"-"'
}`)
	want := `// Generated from kubewhy's Go types. Do not edit.

export type Kind = "big" | "small";

/** Thing is a thing. */
export interface Thing extends Base {
  /** Kinds may be absent. */
  kinds?: Kind[];
  next?: Thing;
  env: { [name: string]: (string | null) };
}
`
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestWhatCannotBeTranslatedIsAnError(t *testing.T) {
	for _, field := range []string{"Untagged string", `Odd chan int 'json:"odd"'`} {
		if _, err := generateFrom(t, "package a\ntype T struct {\n"+field+"\n}"); err == nil {
			t.Errorf("%s: no error", field)
		}
	}
}
