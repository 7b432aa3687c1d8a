package tools

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/kubewhy/kubewhy/scripts/conformance/sandbox"
)

var providerFolders = map[string]string{"terraform": "conda", "terraform-2.21.0": "conda-legacy"}

var providerAlias = regexp.MustCompile(`(?m)^\s*alias\s*=\s*"([\w-]+)"`)

func (b *Bench) terraformIDs() []string {
	var aliases []string
	blocks := 0
	files := b.scenario.WithRole("terraform")
	for _, file := range files {
		blocks += strings.Count(file.Text, `provider "kubernetes"`)
		for _, match := range providerAlias.FindAllStringSubmatch(file.Text, -1) {
			aliases = append(aliases, ":"+match[1])
		}
	}
	if len(files) > 0 && (blocks == 0 || blocks > len(aliases)) {
		aliases = append(aliases, "")
	}
	var ids []string
	for _, alias := range aliases {
		ids = append(ids, "terraform"+alias, "terraform-2.21.0"+alias)
	}
	return ids
}

// With dev_overrides Terraform takes the provider from a folder, and needs no `terraform init`.
const terraformSettings = `provider_installation {
  dev_overrides { "hashicorp/kubernetes" = %q }
}
`

const terraformProbe = `data "kubernetes_config_map_v1" "probe" {
  provider = %s
  metadata { name = "probe" }
}
`

// providerAddress is the same in every error, and would crowd out what differs.
var providerAddress = regexp.MustCompile(` with provider\[[^\]]*\]\S*,`)

// terraform plans the working folder with one data source added, and returns its error text.
func (b *Bench) terraform(tool, alias string) string {
	folders, _ := filepath.Glob(sandbox.Own + "/cache/" + providerFolders[tool] + "/plugins/*/hashicorp/kubernetes/*/*")
	if len(folders) != 1 {
		b.fail(fmt.Errorf("the provider for %s is not installed", tool))
		return ""
	}
	probe := path.Join(b.scenario.Cwd(), "conformance-probe.tf")
	b.fail(sandbox.Write(probe, fmt.Sprintf(terraformProbe, strings.TrimSuffix("kubernetes."+alias, "."))))
	b.fail(sandbox.Write(scratch+"terraformrc", fmt.Sprintf(terraformSettings, folders[0])))
	printed := b.run(call{
		program: conda + "terraform",
		args:    []string{"plan", "-input=false", "-lock=false", "-no-color"},
		// Most of the provider's time would go to collecting the garbage of its schema.
		env: append([]string{"TF_CLI_CONFIG_FILE=" + scratch + "terraformrc", "GOGC=800"}, clientEnv...),
	})
	b.fail(os.Remove(probe))
	return providerAddress.ReplaceAllString(printed.Said, "")
}
