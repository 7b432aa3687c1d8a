package generate

const metadata = "apiVersion: clusterctl.cluster.x-k8s.io/v1alpha3\nkind: Metadata\nreleaseSeries:\n- {major: 1, minor: 0, contract: v1beta2}\n- {major: 1, minor: 1, contract: v1beta2}\n"

// lookupScenario scatters templates, each with a text of its own, over the places where clusterctl might look.
func (m *maker) lookupScenario() {
	const pinned = "/home/me/providers"
	for _, folder := range []string{pinned, "/home/me/.cluster-api/overrides", "/home/me/.config/cluster-api/overrides", "/home/me/xdg/cluster-api/overrides", "/home/me/custom"} {
		for _, version := range []string{"v1.0.0", "v1.1.0"} {
			release := folder + "/infrastructure-azure/" + version + "/"
			if folder == pinned {
				m.Add(release+"infrastructure-components.yaml", "other", "")
				m.Add(release+"metadata.yaml", "other", metadata)
			}
			for _, name := range []string{"cluster-template.yaml", "cluster-template-gpu.yaml"} {
				if m.chance(25) || folder == pinned && m.chance(80) {
					m.Add(release+name, "template", "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: "+m.unique("template")+"\n")
				}
			}
		}
	}
	for _, folder := range []string{"/home/me/.cluster-api", "/home/me/.config/cluster-api", "/home/me/xdg/cluster-api"} {
		url := m.pick("", "", "file://") + m.pick(pinned, pinned, "${HOME}/providers") + "/infrastructure-azure/" + m.pick("v1.0.0", "v1.1.0", "latest") + "/infrastructure-components.yaml"
		if m.chance(45) {
			m.Add(folder+"/clusterctl.yaml", "clusterctl", block("",
				m.maybe(70, "providers:\n- name: azure\n  type: InfrastructureProvider\n  url: "+url),
				m.maybe(30, "overridesFolder: "+m.pick("/home/me/custom", "${HOME}/custom", "$HOME/custom", "~/custom", "custom", `" "`))))
		}
	}
	m.maybeEnv(25, "XDG_CONFIG_HOME", "/home/me/xdg", "/home/me/xdg", "xdg", "")
	m.maybeEnv(5, "OVERRIDESFOLDER", "/home/me/custom")
	m.Flags["infrastructure"] = m.pick("azure:v1.0.0", "azure:v1.0.0", "azure:v1.1.0", "azure:v1.1.0", "azure:v2.0.0", "aws:v1.0.0")
	m.maybeFlag(35, "flavor", "gpu")
}
