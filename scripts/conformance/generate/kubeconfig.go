package generate

import (
	"encoding/base64"
	"path"
	"strconv"
	"strings"

	"github.com/kubewhy/kubewhy/scripts/conformance/mock"
)

var kubeconfigPaths = []string{"/home/me/.kube/config", "/home/me/.kube/dev.yaml", "/home/me/work/prod.yaml", "/etc/kubernetes/admin.conf"}

func (m *maker) kubeconfigScenario() {
	paths, names := m.kubeconfigs()
	m.listVariable(paths)
	m.pod()
	m.maybeEnv(5, "KUBERNETES_MASTER", "https://master.k8s.test:6443", "http://master.k8s.test:8080")
	m.maybeFlag(10, "kubeconfig", m.spell(m.pick(paths...)), m.pick(paths...), strings.Join(paths, ":"), "/home/me/gone.yaml")
	m.maybeFlag(25, "context", append(names, "gone")...)
	m.maybeFlag(6, "cluster", append(names, "gone")...)
	m.maybeFlag(6, "user", append(names, "gone")...)
	m.maybeFlag(10, "namespace", "from-flag")
	m.maybeFlag(10, "server", "https://flag.k8s.test:6443", "http://flag.k8s.test:8080", "flag.k8s.test:6443", "https://"+mock.Untrusted)
	m.maybeFlag(8, "token", "token-flag")
	m.maybeFlag(8, "insecure-skip-tls-verify", "true", "true", "false")
}

// kubeconfigs adds one to three files, and returns their paths and the names that they use.
func (m *maker) kubeconfigs() (paths, names []string) {
	if m.chance(20) {
		m.System.Cwd = "/home/me/work"
	}
	// Files that share no name are the only ones that the JavaScript client merges.
	shared := m.chance(50)
	for _, i := range m.random.Perm(len(kubeconfigPaths))[:1+m.random.IntN(3)] {
		own := []string{m.unique("name")}
		if shared {
			own = []string{m.pick("dev", "prod", "admin")}
		}
		if m.chance(30) {
			own = append(own, m.pick(m.unique("arn:aws:eks:eu-west-1:1:cluster/x"), m.unique("me@lab"), m.unique("more"), m.unique("größe"), "dev"))
		}
		paths, names = append(paths, kubeconfigPaths[i]), append(names, own...)
		text := m.kubeconfig(path.Dir(kubeconfigPaths[i]), own, names)
		if m.chance(4) {
			text = m.pick("", "\n", "# nothing\n", "{}\n", "apiVersion: v1\nkind: Config\n", "clusters: [\n")
		}
		m.Add(kubeconfigPaths[i], "kubeconfig", text)
	}
	return paths, names
}

func (m *maker) kubeconfig(folder string, own, all []string) string {
	var clusters, users, contexts string
	for _, name := range own {
		refer := func() string {
			if m.chance(80) {
				return name
			}
			return m.pick(append([]string{"gone", `""`}, all...)...)
		}
		clusters += m.entry("cluster", name, m.cluster(folder))
		users += m.entry("user", name, m.user(folder))
		contexts += m.entry("context", name, block("", "cluster: "+refer(), m.maybe(95, "user: "+refer()), m.maybe(40, "namespace: "+m.unique("team")), m.extensions()))
	}
	current := m.maybe(85, "current-context: "+m.pick(own...))
	if m.chance(10) {
		current = "current-context: " + m.pick(`""`, "null", "gone", m.pick(all...))
	}
	return block("", "apiVersion: v1\nkind: Config", current, "clusters:", clusters, "users:", users, "contexts:", contexts,
		m.maybe(20, "preferences: {}", "preferences: {colors: true}"), m.extensions())
}

func (m *maker) entry(kind, name, body string) string {
	switch {
	case m.chance(2):
		return ""
	case body == "":
		return "- name: " + name + "\n" + block("  ", m.pick(kind+": {}", kind+":", ""))
	}
	return "- name: " + name + "\n  " + kind + ":\n" + block("    ", body)
}

func (m *maker) extensions() string {
	return m.maybe(6, "extensions:\n- name: "+m.unique("info")+"\n  extension: "+m.pick("{provider: minikube, version: 1.30}", "{b: [1, 2.5, true, null], a: 'on'}", "text"))
}

func (m *maker) server() string {
	host := m.unique("api") + ".k8s.test"
	if m.chance(70) {
		return "https://" + host + ":6443"
	}
	return m.pick("https://"+host, "https://"+host+":443/", "https://"+host+"/k8s/clusters/c-1", "https://127.0.0.1:8443",
		"http://"+host+":8080", "http://"+host+":8080", host+":6443", "https://"+mock.Untrusted,
		m.pick("HTTPS://"+strings.ToUpper(host), "https://me:password@"+host, "ftp://"+host, host+"/path", "https://"+host+":port", "https://"+host+"//"), "https://"+mock.Untrusted+":6443")
}

func (m *maker) cluster(folder string) string {
	return block("",
		m.maybe(96, "server: "+m.server()),
		m.fileOrData(35, "certificate-authority", folder, mock.Authority),
		m.maybe(18, "insecure-skip-tls-verify: "+m.pick("true", "true", "false")),
		m.maybe(8, "tls-server-name: "+m.unique("inner")+".k8s.test"),
		m.maybe(8, "proxy-url: "+mock.Proxy, "proxy-url: "+mock.Proxy, "proxy-url: "+m.pick(`""`, "proxy.k8s.test:3128", "ftp://proxy.k8s.test")),
		m.maybe(3, "disable-compression: true"),
		m.extensions())
}

func (m *maker) fileOrData(percent int, key, folder, content string) string {
	if !m.chance(percent) {
		return ""
	}
	if m.chance(5) {
		content = "not PEM\n"
	}
	data := key + "-data: " + base64.StdEncoding.EncodeToString([]byte(content))
	switch {
	case m.chance(4):
		return key + "-data: " + m.pick("not base64!", strconv.Quote(content), "null")
	case m.chance(55):
		return data
	case m.chance(90):
		return key + ": " + m.reference(folder, content)
	}
	return block("", key+": "+m.reference(folder, content), m.pick(data, key+`-data: ""`))
}

// reference returns a path to a file, which is either in the scenario or assumed to exist.
func (m *maker) reference(folder, content string) string {
	name := m.pick("", "./", "secrets/", "../", folder+"/") + m.unique("file")
	if m.chance(60) {
		full := name
		if !path.IsAbs(name) {
			full = path.Join(folder, name)
		}
		m.Add(full, "other", content)
	}
	return name
}

// listVariable spells KUBECONFIG in the ways that people do.
func (m *maker) listVariable(paths []string) {
	switch {
	case m.chance(60):
	case m.chance(20):
		m.Env["KUBECONFIG"] = nil
	case m.chance(15):
		m.Setenv("KUBECONFIG", m.pick("", ":", "/home/me/gone.yaml", "/home/me/.kube", strings.Join(paths, ";")))
	default:
		var list []string
		for _, i := range m.random.Perm(len(paths)) {
			if m.chance(20) {
				list = append(list, m.pick("", "", "/home/me/gone.yaml", m.pick(paths...)))
			}
			list = append(list, m.spell(paths[i]))
		}
		m.Setenv("KUBECONFIG", strings.Join(list, ":"))
	}
}

func (m *maker) spell(file string) string {
	if m.chance(60) {
		return file
	}
	return m.pick(strings.Replace(file, "/home/me", "~", 1), strings.TrimPrefix(file, m.Cwd()+"/"), path.Dir(file)+"/./"+path.Base(file))
}

func (m *maker) pod() {
	if !m.chance(25) {
		return
	}
	const folder = "/var/run/secrets/kubernetes.io/serviceaccount/"
	m.maybeEnv(90, "KUBERNETES_SERVICE_HOST", "pod.k8s.test", "127.0.0.1")
	m.maybeEnv(95, "KUBERNETES_SERVICE_PORT", "443", "6443", "6443", "8080")
	m.maybeEnv(25, "POD_NAMESPACE", "from-variable", "")
	if m.chance(90) {
		m.Add(folder+"token", "other", "token-pod"+m.maybe(15, "\n"))
	}
	if m.chance(70) {
		m.Add(folder+"namespace", "other", m.pick("ci", "ci\n", ""))
	}
	if m.chance(30) {
		m.Env["KUBECONFIG"] = nil
	}
}
