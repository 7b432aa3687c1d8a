//go:build unix

package main

import (
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

const contextsPerFile = 5

// writeKubeconfigs writes files of about 25 KB: five contexts, each with a CA, a client certificate and a key.
func (b bench) writeKubeconfigs(count int) (paths []string, size int) {
	random := rand.NewChaCha8([32]byte{})
	data := func(kind string, length int) string {
		bytes := make([]byte, length)
		_, _ = random.Read(bytes) // It cannot fail.
		return base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: bytes}))
	}
	for file := range count {
		var clusters, contexts, users strings.Builder
		for i := range contextsPerFile {
			name := fmt.Sprintf("team%d-%d", file, i)
			fmt.Fprintf(&clusters, "- cluster:\n    server: https://%s.example:6443\n    certificate-authority-data: %s\n  name: %s\n",
				name, data("CERTIFICATE", 720), name)
			fmt.Fprintf(&contexts, "- context:\n    cluster: %s\n    namespace: apps\n    user: %s\n  name: %s\n", name, name, name)
			fmt.Fprintf(&users, "- name: %s\n  user:\n    client-certificate-data: %s\n    client-key-data: %s\n",
				name, data("CERTIFICATE", 720), data("RSA PRIVATE KEY", 1190))
		}
		text := fmt.Sprintf("apiVersion: v1\nkind: Config\ncurrent-context: team%d-0\nclusters:\n%scontexts:\n%susers:\n%s",
			file, &clusters, &contexts, &users)
		paths, size = append(paths, b.write(fmt.Sprintf("team%d.yaml", file), text)), size+len(text)
	}
	return paths, size
}

const variableCount = 200

func variables() map[string]string {
	values := map[string]string{}
	for i := range variableCount {
		values[fmt.Sprintf("SETTING_%03d", i)] = fmt.Sprintf("value-%d", i)
	}
	return values
}

// template is ConfigMaps of 100 keys, with one expression in about every 30 bytes.
func template(expressions int) string {
	var text strings.Builder
	for i := range expressions {
		if i%100 == 0 {
			fmt.Fprintf(&text, "---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: part-%d\ndata:\n", i/100)
		}
		fmt.Fprintf(&text, "  key-%06d: a-${SETTING_%03d}\n", i, i%variableCount)
	}
	return text.String()
}

// unrepeatedTemplate gives each expression a default of its own, so that no result can be reused.
func unrepeatedTemplate(expressions int) string {
	var text strings.Builder
	for i := range expressions {
		fmt.Fprintf(&text, "k%06d: ${SETTING_%03d:-%06d}\n", i, i%variableCount, i)
	}
	return text.String()
}

func (b bench) write(name, text string) string {
	path := filepath.Join(b.work, "inputs", name)
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (b bench) kubeconfigEnv(paths []string) []string {
	return []string{"HOME=" + b.work, "KUBECONFIG=" + strings.Join(paths, ":")}
}

func (b bench) templateEnv() []string {
	env := []string{"HOME=" + b.work}
	for name, value := range variables() {
		env = append(env, name+"="+value)
	}
	return env
}
