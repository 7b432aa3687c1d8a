package tools

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubewhy/kubewhy/scripts/conformance/contract"
)

// View runs `kubectl config view --raw`.
func (b *Bench) View(options ...string) contract.Printed {
	return b.kubectl(slices.Concat([]string{"config", "view", "--raw"}, options, b.flags("kubeconfig", "context"))...)
}

// LacksKubeconfig reports whether --kubeconfig names a file that is not there.
func (b *Bench) LacksKubeconfig() bool {
	name := b.scenario.Flags["kubeconfig"]
	return name != "" && !exists(b.scenario.Abs(name))
}

// UseContextWrites switches to another context, and returns the files that changed. It is not OK without one.
func (b *Bench) UseContextWrites() contract.Printed {
	current := *b.config("current-context").Output
	for name := range strings.Lines(*b.config("get-contexts", "--output=name").Output) {
		if name != current && name != "\n" {
			return b.writes("use-context", strings.TrimSuffix(name, "\n"))
		}
	}
	return contract.Printed{}
}

// NewContextWrites adds a context, and returns the files that changed.
func (b *Bench) NewContextWrites() contract.Printed { return b.writes("set-context", "probe") }

// SetContextWrites changes the current context's namespace, and returns the files that changed.
func (b *Bench) SetContextWrites() contract.Printed {
	return b.writes("set-context", "--current", "--namespace=probe")
}

func (b *Bench) config(args ...string) contract.Printed {
	return b.kubectl(slices.Concat([]string{"config"}, b.flags("kubeconfig"), args)...)
}

func (b *Bench) writes(args ...string) contract.Printed {
	before := b.snapshot()
	printed := b.config(args...)
	var changed []string
	for name, data := range b.snapshot() {
		if old, existed := before[name]; !existed || !bytes.Equal(old, data) {
			changed = append(changed, name)
		}
	}
	b.write()
	slices.Sort(changed)
	printed.Output = new(strings.Join(changed, " "))
	return printed
}

func (b *Bench) snapshot() map[string][]byte {
	files := map[string][]byte{}
	b.fail(filepath.WalkDir("/", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err == nil && b.machine.Keeps(name):
			return fs.SkipDir
		case err == nil && !entry.IsDir():
			files[name], err = os.ReadFile(filepath.Clean(name))
		}
		return err
	}))
	return files
}
