package tools

import (
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/kubewhy/kubewhy/scripts/conformance/contract"
	"github.com/kubewhy/kubewhy/scripts/conformance/mock"
)

// Visit is what a client did. Request is nil when it sent none.
type Visit struct {
	Request *mock.Request
	Said    string
	// Namespace is nil for a client that does not choose one.
	Namespace *string
	RanPlugin bool
}

// clientEnv makes the tools trust the mock, and keeps them from looking for updates or a cloud's own servers.
var clientEnv = []string{
	"PATH=" + scratch + "bin", "SSL_CERT_FILE=" + authority, "NODE_EXTRA_CA_CERTS=" + authority,
	"CHECKPOINT_DISABLE=1", "NO_GCE_CHECK=true", "GOOGLE_APPLICATION_CREDENTIALS=" + scratch + "no-credentials",
}

var kubectlFlags = []string{"kubeconfig", "context", "cluster", "user", "namespace", "server", "token", "insecure-skip-tls-verify"}

// ClientIDs lists the clients that have an answer for the scenario.
func (b *Bench) ClientIDs() []string {
	return append([]string{"kubectl", "clusterctl", "clusterctl-0.3.5", "python", "javascript"}, b.terraformIDs()...)
}

// Connect has a real client read something from its cluster.
func (b *Bench) Connect(id string) Visit {
	b.server.Take()
	b.fail(os.RemoveAll(pluginRan))
	var visit Visit
	switch tool, alias, _ := strings.Cut(id, ":"); tool {
	case "kubectl":
		visit = b.connectKubectl()
	case "clusterctl", "clusterctl-0.3.5":
		args := []string{"connect-" + tool, b.scenario.Flags["kubeconfig"], b.scenario.Flags["context"]}
		printed := b.run(call{program: built + "libraries", args: args, env: clientEnv})
		if visit.Said = printed.Said; *printed.Output != "" {
			visit.Namespace = printed.Output
		}
	case "python", "javascript":
		visit.Said = b.ask(tool)
	default:
		visit.Said = b.terraform(tool, alias)
	}
	visit.Request, visit.RanPlugin = b.server.Take(), exists(pluginRan)
	if visit.Request != nil && visit.Request.Distrusted && !distrust.MatchString(visit.Said) {
		visit.Request = nil
	}
	switch {
	case visit.Request == nil && visit.Said == "":
		b.fail(errors.New(id + " neither sent a request nor said why"))
	case visit.Request == nil && unreachable.MatchString(visit.Said):
		b.fail(fmt.Errorf("%s went past the mock, which takes host names and 127.0.0.1 on the ports %v: %s", id, mock.Ports, visit.Said))
	case visit.Request != nil && id == "kubectl" && visit.Said == "":
		visit.Namespace = &visit.Request.Namespace
	}
	return visit
}

var distrust = regexp.MustCompile(`(?i)failed to verify certificate|certificate.verify.failed|unable to verify|self.signed certificate|x509: certificate`)

var unreachable = regexp.MustCompile(`(?i)connection refused|was refused|network is unreachable|ECONNREFUSED|ENETUNREACH`)

// typed is the name and the password that kubectl's prompt gets.
const typed = "typed"

// connectKubectl stands in for the person at the terminal: without credentials kubectl asks for a password,
// and kubewhy reports the request that follows. Only a terminal can answer, so flags do.
func (b *Bench) connectKubectl() Visit {
	args := append(b.flags(kubectlFlags...), "--cache-dir="+scratch+"discovery", "get", "configmap", "probe")
	printed := b.kubectl(args...)
	if !strings.Contains(*printed.Output, "Please enter Username") {
		return Visit{Said: printed.Said}
	}
	return Visit{Said: b.kubectl(append(args, "--username="+typed, "--password="+typed)...).Said}
}

func (b *Bench) kubectl(args ...string) contract.Printed {
	return b.run(call{program: conda + "kubectl", args: args, env: clientEnv})
}

// Recorded returns a visit in the form of a case.
func (v Visit) Recorded() contract.Connected {
	switch {
	case v.Request == nil:
		return contract.Connected{Said: v.Said}
	case v.Request.Distrusted:
		return contract.Connected{OK: true}
	}
	recorded := contract.Connected{OK: true, Server: &v.Request.Server, Namespace: v.Namespace}
	if token := v.Token(); token != UnknownToken {
		recorded.Token = &token
	}
	return recorded
}

// SentPassword reports whether a password arrived, other than the one that was typed at kubectl's prompt.
func (v Visit) SentPassword() bool {
	encoded, isBasic := strings.CutPrefix(v.Request.Authorization, "Basic ")
	return isBasic && encoded != base64.StdEncoding.EncodeToString([]byte(typed+":"+typed))
}

// Token returns the bearer token that arrived.
func (v Visit) Token() string {
	token, isBearer := strings.CutPrefix(v.Request.Authorization, "Bearer ")
	switch {
	case !isBearer:
		return ""
	case utf8.ValidString(token):
		return token
	}
	// Python and JavaScript write headers in Latin-1.
	letters := make([]rune, len(token))
	for i := range letters {
		letters[i] = rune(token[i])
	}
	return string(letters)
}
