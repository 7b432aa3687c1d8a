package generate

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf16"
)

const plainKubeconfig = `apiVersion: v1
kind: Config
current-context: NAME
clusters:
- name: NAME
  cluster:
    server: https://dev.k8s.test:6443
users:
- name: NAME
  user:
    token: token-dev
contexts:
- name: NAME
  context:
    cluster: NAME
    user: NAME
`

const jsonKubeconfig = `{
  "apiVersion": "v1",
  "kind": "Config",
  "current-context": "NAME",
  "clusters": [{"name": "NAME", "cluster": {"server": "https://dev.k8s.test:6443"}}],
  "users": [{"name": "NAME", "user": {"token": "token-dev"}}],
  "contexts": [{"name": "NAME", "context": {"cluster": "NAME", "user": "NAME"}}]
}
`

// oddScalars are strings in some versions of YAML and not in others.
var oddScalars = []string{
	"123", "0", "0123", "0x1F", "0o17", "089", "1_000", "1.30", "1e5", "1.0e+3", "12:30", "true", "false", "no", "on", "y", "~", "null", "2024-01-15",
	`"123"`, "'no'", "!!str 123", `""`, "[]", "{}", "[a]", "{a: b}", "=", "<<", "!custom x", `"a\/b"`, "a b", "é", "☃",
}

// yamlScenario is about how each tool reads a file, and not about what the file says.
func (m *maker) yamlScenario() {
	text, name := plainKubeconfig, "dev"
	if m.chance(15) {
		text = jsonKubeconfig
	}
	if m.chance(25) {
		name = m.pick(oddScalars...)
	}
	text = strings.ReplaceAll(text, "NAME", name)
	changes := []func(string) string{m.oddValue, m.oddValue, m.oddLine, m.oddLine, m.anchors, m.surround, m.encode}
	for _, change := range changes {
		if m.chance(22) {
			text = change(text)
		}
	}
	if m.chance(15) {
		m.Add("/home/me/first.yaml", "kubeconfig", strings.NewReplacer("NAME", "first", "dev", "first").Replace(plainKubeconfig))
	}
	m.Add("/home/me/.kube/config", "kubeconfig", text)
	m.maybeFlag(15, "context", name, "dev")
}

func (m *maker) oddValue(text string) string {
	lines := strings.SplitAfter(text, "\n")
	at := m.random.IntN(len(lines) - 1)
	// A tool would take an odd server for an address, and only the mock may be called.
	if key, _, found := strings.Cut(lines[at], ":"); found && !strings.Contains(lines[at], "server") {
		lines[at] = key + ": " + m.pick(oddScalars...) + "\n"
	}
	return strings.Join(lines, "")
}

func (m *maker) oddLine(text string) string {
	lines := strings.SplitAfter(text, "\n")
	at := m.random.IntN(len(lines) - 1)
	line := strings.TrimSuffix(lines[at], "\n")
	indent := line[:len(line)-len(strings.TrimLeft(line, " -"))]
	sibling := line + "\n" + strings.ReplaceAll(indent, "-", " ")
	changed := m.pick(
		"", line+"\n"+line, line+" # note", line+"\t", line+"\t# note", line+"\n\t", " "+line, "\t"+line,
		strings.Replace(line, ": ", ":\t", 1), strings.Replace(line, ": ", ":\u00a0", 1), strings.Replace(line, "name", "Name", 1),
		sibling+"unknown: "+m.pick(oddScalars...), sibling+"insecure-skip-tls-verify: "+m.pick("true", "yes", `"false"`, "1", "null"),
		sibling+"token: "+m.pick(oddScalars...), sibling+"namespace: "+m.pick("123", "null", "no"), line+"\n-", line+"\n- text", line+" # \x01")
	return strings.Join(slices.Replace(lines, at, at+1, changed+"\n"), "")
}

func (m *maker) anchors(text string) string {
	const token, server = "    token: token-dev\n", "    server: https://dev.k8s.test:6443\n"
	const shared = "shared:\n  one: &one {token: token-one}\n  two: &two {token: token-two}\n  name: &name token-alias\n  host: &host {server: 'https://merged.k8s.test'}\n"
	if m.chance(25) {
		return shared + strings.Replace(text, server, m.pick("    <<: *host\n", server+"    <<: *host\n", "    <<: *host\n"+server), 1)
	}
	return shared + strings.Replace(text, token, m.pick(
		"    token: *name\n", "    token: *gone\n", "    <<: *one\n", "    <<: [*one, *two]\n", "    <<: *one\n    <<: *two\n",
		token+"    <<: *one\n", "    <<: *one\n"+token, "    <<: *name\n", "    token: &name token-again\n",
		"    token: |\n      token-block\n", "    token: >-\n      token-block\n", "    token: token-long\n      continued\n"), 1)
}

func (m *maker) surround(text string) string {
	return m.pick("---\n"+text, text+"---\n", text+"...\n", "---\n---\n"+text, "%YAML 1.1\n---\n"+text, "%YAML 1.2\n---\n"+text, text+"---\n"+text, text+text,
		block("  ", text), strings.ReplaceAll(text, "  ", "\t"), "```\n"+text+"```\n", "$ cat config\n"+text, strings.ReplaceAll(text, "\n", " "),
		block("- ", "a", "b"), "just text\n", strings.TrimSuffix(text, "\n"))
}

func (m *maker) encode(text string) string {
	wide := []byte{}
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		wide = binary.LittleEndian.AppendUint16(wide, unit)
	}
	return m.pick(strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), "\uFEFF"+text, string(wide), "# caf\xe9\n"+text, text+"\x00")
}
