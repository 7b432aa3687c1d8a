package generate

import "strings"

const (
	configMap  = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\ndata:\n  size: small # a comment\n  version: VALUE\n"
	deployment = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 1
  template:
    spec:
      containers:
      - name: web
        image: nginx:1.27
        args: [VALUE]
        envFrom:
        - configMapRef: {name: generated}
`
)

var overlayParts = []string{
	"namespace: prod", "namePrefix: prod-", "nameSuffix: -${A}", "commonAnnotations: {owner: '${B}'}", "commonLabels: {app: web}",
	"labels:\n- pairs: {stage: prod}\n  includeSelectors: true", "images:\n- {name: nginx, newTag: '1.28'}", "replicas:\n- {name: web, count: 3}",
	"configMapGenerator:\n- name: generated\n  literals: ['mode=${A:=fast}']\n  envs: [values.env]",
	"secretGenerator:\n- name: password\n  files: [values.env]", "generatorOptions: {disableNameSuffixHash: true}",
	"patches:\n- path: patch.yaml\n- target: {kind: ConfigMap, name: settings}\n  patch: '[{\"op\": \"add\", \"path\": \"/data/more\", \"value\": \"${B}\"}]'",
	"patchesStrategicMerge: [patch.yaml]", "components: [../component]", "sortOptions: {order: fifo}", "buildMetadata: [originAnnotations]",
	"replacements:\n- source: {kind: ConfigMap, name: settings, fieldPath: data.size}\n  targets:\n  - select: {kind: Deployment}\n    fieldPaths: [metadata.labels.size]\n    options: {create: true}",
}

// overlayScenario refers to nothing but its own files.
func (m *maker) overlayScenario() {
	m.variables()
	value := func(text string) string {
		return strings.Replace(text, "VALUE", m.pick(`"${A}"`, `'${B:=x}'`, `"$A"`, `'1.30'`, `"no"`, `'\\.\pipe'`), 1)
	}
	m.Add("/home/me/base/kustomization.yaml", "other", "resources:\n- web.yaml\n- settings.yaml\n"+block("", m.maybe(20, "namePrefix: base-")))
	m.Add("/home/me/base/web.yaml", "other", value(deployment))
	m.Add("/home/me/base/settings.yaml", "other", m.maybe(20, "---\n")+value(configMap))
	m.Add("/home/me/loose.yaml", "other", "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: loose\n")
	m.Add("/home/me/component/kustomization.yaml", "other", "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\ncommonAnnotations: {part: component}\n")
	m.Add("/home/me/prod/values.env", "other", "LEVEL=${LONG_NAME}\n")
	m.Add("/home/me/prod/patch.yaml", "other", "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\nspec:\n  replicas: "+m.pick("2", "${N:=2}")+"\n")
	parts := []string{"resources:\n- ../base", m.maybe(25, "- ../loose.yaml", "- ../loose.yaml", "- gone.yaml", "- ../base"), m.maybe(3, "misspelt: true")}
	for _, part := range overlayParts {
		parts = append(parts, m.maybe(20, part))
	}
	m.Add("/home/me/prod/"+m.pick("kustomization.yaml", "kustomization.yaml", "kustomization.yml", "Kustomization"), "kustomization", block("", parts...))
	m.maybeFlag(40, "load-restrictor", "LoadRestrictionsNone", "LoadRestrictionsNone", "LoadRestrictionsRootOnly")
}
