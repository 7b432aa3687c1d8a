package generate

import (
	"strconv"
	"strings"
)

var (
	variableNames  = []string{"A", "A", "B", "B", "LONG_NAME", "lower", "EMPTY", "UNSET"}
	variableValues = []string{"val", "Hello World", "a/b/c.tar.gz", "1.30", "$B", "${B}", `back\slash`, "two\nlines", "größe", "*", `"quoted"`, " padded "}
	literals       = []string{
		"key: ", "text", " ", " ", "\n", "\n", "\r\n", "- ", "é", `"`, "'", "{", "}", "#", ":", "/", "_", "1", "\t",
		`\\`, `\/`, `\n`, `\ `, `\"`, "\\\n", `\\.\pipe\x`, "$ ", "$.", "$\n",
	}
	oddities = []string{
		`\$A`, `\${A}`, `\\$A`, "$$", "$$A", "$${A}", "$$$A", "$1", "${1}", "${10}", "${}", "${ A }", "${A }", "${A", "${A:", "${A B}", "${A.b}", "${A-}",
		"${!A}", "${A[0]}", "${é}", "$é", "$@", "$*", "$#", "$((1 + 2))", "${A:2:-5}", "${A:-${B}", "${A:?}", "${_X}", "$_X",
	}
	defaultOperators = []string{":-", ":-", ":=", ":=", "-", "=", ":+", "+", ":?", "?"}
	stringOperators  = []string{
		"^^", "^", ",,", ",", ":1", ":1:2", ":9", ": -2", ":0:-1", "#*/", "##*/", "%.*", "%%.*", "#v", "%?", "#[a-z]",
		"/a/x", "//a/x", "/#v/x", "/%l/x", "/a/", "/a", `//\//-`, "/a/${B}",
	}
)

func (m *maker) templateScenario() {
	m.variables()
	// One oddity is enough to make most engines fail, so most templates have none.
	oddity := map[bool]int{true: 20}[m.chance(35)]
	var text strings.Builder
	for range 1 + m.random.IntN(8) {
		text.WriteString(m.maybe(70, literals...) + m.maybe(oddity, oddities...) + m.maybe(80, m.substitution(2)) + m.maybe(40, "\n"))
	}
	m.Add("/home/me/template.yaml", "template", text.String()+m.pick("\n", "\n", "\n", "end", "\r\n"))
	m.maybeFlag(12, "shell-format", "$A", "${A} $B", "$LONG_NAME,$UNSET", "A")
	for _, option := range []string{"no-unset", "no-empty", "no-digit"} {
		m.maybeFlag(8, option, "true")
	}
	for _, folder := range []string{"/home/me/.cluster-api", "/home/me/.config/cluster-api"} {
		if m.chance(15) {
			m.Add(folder+"/clusterctl.yaml", "clusterctl", block("",
				m.pick("UNSET", "unset")+": "+m.pick(m.unique("setting"), "1.30", "true", "010", `""`, "null", "[a]"), m.maybe(50, "A: setting", "lower: setting")))
		}
	}
}

// variables sets some variables, in the environment or in a file for a shell.
func (m *maker) variables() {
	var file strings.Builder
	for _, name := range []string{"A", "B", "LONG_NAME", "lower"} {
		value := m.pick(variableValues...)
		switch {
		case m.chance(5):
		case m.chance(85):
			m.Setenv(name, value)
		default:
			file.WriteString(m.pick("", "export ") + name + "=" + m.pick("'"+value+"'", strconv.Quote(value), "${A:-none}-x", "~/x", `a\ b # note`) + "\n")
		}
	}
	m.Setenv("EMPTY", "")
	m.maybeEnv(30, "LOWER", "upper")
	if file.Len() > 0 {
		m.Add("/home/me/.env", "variables", file.String())
	}
}

func (m *maker) substitution(depth int) string {
	name := m.pick(variableNames...)
	switch roll := m.random.IntN(100); {
	case roll < 20:
		return "$" + name
	case roll < 50 || depth == 0:
		return "${" + name + "}"
	case roll < 85:
		return "${" + name + m.pick(defaultOperators...) + m.pick("word", "word", "", "two words", `"quoted"`, "'single'", "{}", `a\}b`, `a\\b`, "~", "x"+m.substitution(depth-1), m.substitution(depth-1)) + "}"
	case roll < 88:
		return "${#" + name + "}"
	}
	return "${" + name + m.pick(stringOperators...) + "}"
}
