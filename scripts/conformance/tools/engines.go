package tools

import (
	"path"
	"regexp"
	"strings"

	"github.com/kubewhy/kubewhy/scripts/conformance/contract"
)

// EngineIDs lists the engines.
var EngineIDs = []string{"gnu", "a8m", "clusterctl", "clusterctl-0.3.11", "flux", "flux-strict", "sh"}

// needsShell matches what kubewhy leaves to a real shell: commands, and the parameters of a running one.
var needsShell = regexp.MustCompile("`|" + `\$\(([^(]|$)|\$\{?#?[$!?0-]`)

// Comparable reports whether kubewhy claims to know an engine's output. No template's command is ever run.
func Comparable(engine, template string) bool {
	return engine != "sh" || !needsShell.MatchString(strings.ReplaceAll(template, "\\\n", ""))
}

// Substitute runs a real engine.
func (b *Bench) Substitute(engine, template string) contract.Printed {
	c := call{program: built + "libraries", args: []string{engine}, stdin: template}
	switch engine {
	case "gnu":
		c.program, c.args = system+"envsubst", nil
		if format := b.scenario.Flags["shell-format"]; format != "" {
			c.args = []string{"--", format}
		}
	case "a8m":
		for _, option := range []string{"no-unset", "no-empty", "no-digit"} {
			if b.scenario.Flags[option] == "true" {
				c.args = append(c.args, option)
			}
		}
	case "clusterctl-0.3.11":
		c.program, c.args = system+"env", []string{"XDG_CONFIG_HOME=" + scratch + "no-settings", c.program, engine}
	case "flux", "flux-strict":
		c.program, c.args = conda+"flux", append([]string{"envsubst"}, strictFlag(engine)...)
	case "sh":
		return b.hereDocument(template)
	}
	return b.run(c)
}

func strictFlag(engine string) []string {
	if engine == "flux-strict" {
		return []string{"--strict"}
	}
	return nil
}

// FluxLibrary runs the release of Flux's library that kubewhy follows.
func (b *Bench) FluxLibrary(engine, template string) contract.Printed {
	return b.run(call{program: built + "libraries", args: append([]string{"flux"}, strictFlag(engine)...), stdin: template})
}

// hereDocument ends the template's last line if need be, as a here-document must.
func (b *Bench) hereDocument(template string) contract.Printed {
	if template != "" && !strings.HasSuffix(template, "\n") {
		template += "\n"
	}
	// dash can lose a byte of a line that starts like the delimiter, and no template's line starts with this byte.
	const delimiter = "\x1cEND_OF_TEMPLATE\n"
	printed := b.run(call{program: system + "dash", stdin: system + "cat <<" + delimiter + template + delimiter})
	printed.Said = strings.ReplaceAll(printed.Said, system, "")
	return printed
}

// Kustomize builds the folder of a kustomization.
func (b *Bench) Kustomize(file string) contract.Printed {
	return b.run(call{program: conda + "kustomize", args: append(b.flags("load-restrictor"), "build", path.Dir(b.scenario.Abs(file)))})
}

// Lookup returns the path of the template that clusterctl reads, which is empty when it would download one.
// It tells files apart by their text.
func (b *Bench) Lookup() contract.Printed {
	printed := b.run(call{program: built + "libraries", args: []string{"lookup", b.scenario.Flags["infrastructure"], b.scenario.Flags["flavor"]}})
	for _, file := range b.scenario.Files {
		if file.Text != "" && file.Text == *printed.Output {
			return contract.Printed{OK: true, Output: &file.Path}
		}
	}
	return printed
}
