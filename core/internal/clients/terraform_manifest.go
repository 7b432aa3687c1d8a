//go:build !lean

package clients

import (
	"encoding/pem"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/kubewhy/kubewhy/core/internal/kubeconfig"
	"github.com/kubewhy/kubewhy/core/internal/model"
)

// manifestProblem returns the error with which the server for kubernetes_manifest stops the run, if any.
//
// That server first checks that each path exists and that the host, certificates and key are well
// formed. If one is not, it gives up with a diagnostic that Terraform ignores. Otherwise it loads
// the configuration itself, and any error but an empty configuration is fatal.
func (r providerRun) manifestProblem() *kubeconfig.Problem {
	settings := r.manifestSettings()
	search := r.search(settings)
	paths := search.List
	// In today's version even an empty config_paths keeps this server from reading KUBE_CONFIG_PATHS.
	if _, isListed := settings["config_paths"]; isListed && len(r.block.Paths) == 0 && !r.Legacy && !settings.Has("config_path") {
		search, paths = kubeconfig.Search{}, nil
	} else if settings.Has("config_path") {
		paths = slices.Concat(paths, r.search(kubeconfig.Fields{}).List)
	}
	if slices.ContainsFunc(paths, func(l kubeconfig.Listed) bool { return r.w.File(l.Path) == nil && !r.w.IsFolder(l.Path) }) || isMalformed(settings) {
		return nil
	}
	loaded := kubeconfig.Load(r.w, search)
	if loaded.Err != nil {
		return loaded.Err
	}
	overrides, _ := r.overrides(settings, true)
	if selection := loaded.Select(r.w, overrides); !selection.Empty {
		return selection.Err
	}
	return nil
}

// manifestSettings differ in that the user's name comes only from KUBE_CTX_AUTH_INFO, the variable
// for username is KUBE_USERNAME, unknown names count as unset, and in 2.21.0 variables beat the block.
func (r providerRun) manifestSettings() kubeconfig.Fields {
	settings := maps.Clone(r.block.Settings)
	delete(settings, "config_context_auth_info")
	for _, a := range r.attributes() {
		if a.name == "username" {
			a.variable = "KUBE_USERNAME"
		}
		_, inBlock := settings[a.name]
		if variable := r.w.Env.Get(a.variable); variable.IsSet() && a.name != "config_paths" && (!inBlock || r.Legacy) {
			settings[a.name] = variable
		}
	}
	maps.DeleteFunc(settings, func(name string, value model.Value) bool { return value.Unknown && strings.HasPrefix(name, "config_") })
	return settings
}

func isMalformed(settings kubeconfig.Fields) bool {
	if host := settings["host"].Value; host != "" {
		if _, err := url.ParseRequestURI(host); err != nil {
			return true
		}
	}
	for name, blockType := range map[string]string{"cluster_ca_certificate": "CERTIFICATE", "client_certificate": "CERTIFICATE", "client_key": "PRIVATE KEY"} {
		if text := settings[name].Value; text != "" {
			if block, _ := pem.Decode([]byte(text)); block == nil || !strings.Contains(block.Type, blockType) {
				return true
			}
		}
	}
	return false
}
