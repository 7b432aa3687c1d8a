package generate

import (
	"encoding/base64"

	"github.com/kubewhy/kubewhy/scripts/conformance/mock"
)

// user has one kind of credential, and often a second or third that competes with it.
func (m *maker) user(folder string) string {
	kinds := []func(string) string{m.token, m.tokenFile, m.certificate, m.basic, m.exec, m.authProvider}
	text := m.maybe(8, `as: ""`, "as-uid: '1'", "as: "+m.unique("someone"), "as: someone\nas-groups: [admins]", "as-groups: [admins]")
	used := map[int]bool{}
	for _, percent := range []int{95, 35, 15} {
		// Tokens are twice as likely as the others.
		kind := m.random.IntN(len(kinds)+1) % len(kinds)
		if m.chance(percent) && !used[kind] {
			text, used[kind] = block("", text, kinds[kind](folder)), true
		}
	}
	return text
}

func (m *maker) token(string) string {
	if m.chance(8) {
		return "token: " + m.pick(`""`, "null", `"token-space "`, `"token-line\n"`, "Bearer token-twice")
	}
	return "token: " + m.unique("token")
}

func (m *maker) tokenFile(folder string) string {
	content := m.unique("token") + m.maybe(25, "\n", "\r\n", " ")
	if m.chance(8) {
		content = ""
	}
	return m.pick("tokenFile", "tokenFile", "tokenFile", "token-file") + ": " + m.reference(folder, content)
}

func (m *maker) certificate(folder string) string {
	return block("", m.fileOrData(94, "client-certificate", folder, mock.ClientCertificate), m.fileOrData(94, "client-key", folder, mock.ClientKey))
}

func (m *maker) basic(string) string {
	return block("", m.maybe(90, "username: "+m.unique("user")), m.maybe(90, "password: "+m.unique("password")))
}

func (m *maker) exec(string) string {
	return "exec:\n" + block("  ",
		m.maybe(95, "apiVersion: client.authentication.k8s.io/"+m.pick("v1beta1", "v1beta1", "v1beta1", "v1", "v1", "v1", "v1alpha1")),
		m.maybe(95, "command: stand-in"),
		m.maybe(50, "args: [get-token, --cluster, dev]", "args: null", "args: []"),
		m.maybe(30, "env:\n- {name: PROFILE, value: dev}", "env: null"),
		m.maybe(75, "interactiveMode: "+m.pick("Never", "IfAvailable")),
		m.maybe(15, "provideClusterInfo: true", "installHint: Install the stand-in."))
}

// authProvider never gives a tool a reason to call an identity provider or a cloud: no token has expired, and none can be refreshed.
func (m *maker) authProvider(string) string {
	encode := func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }
	jwt := encode(`{"alg":"none"}`) + "." + encode(`{"exp":4070908800,"sub":"`+m.unique("me")+`"}`) + "." + encode("signature")
	oidc := "name: oidc\nconfig:\n  client-id: " + m.unique("client") + "\n  idp-issuer-url: https://issuer.k8s.test\n"
	providers := []string{oidc + "  id-token: " + jwt, oidc + "  id-token: " + jwt, oidc + "  id-token: " + m.unique("token"), oidc, "name: oidc", "name: other"}
	if !m.noClouds {
		providers = append(providers,
			"name: gcp\nconfig:\n  access-token: "+m.unique("token")+"\n"+m.maybe(50, "  expiry: '2099-01-01T00:00:00Z'"),
			"name: gcp\nconfig:\n  cmd-path: stand-in\n  token-key: '{.credential.access_token}'\n  expiry-key: '{.credential.token_expiry}'",
			"name: azure\nconfig:\n  access-token: "+m.unique("token")+"\n"+m.maybe(50, "  expires-on: '4070908800'"),
			"name: azure\nconfig: {tenant-id: x}")
	}
	return "auth-provider:\n" + block("  ", m.pick(providers...))
}
