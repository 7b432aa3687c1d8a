package source

import (
	"fmt"
	"slices"

	"github.com/kubewhy/kubewhy/core/internal/model"
)

var roles = []model.Role{
	model.RoleKubeconfig, model.RoleTemplate, model.RoleVariables, model.RoleClusterctl,
	model.RoleTerraform, model.RoleKustomization, model.RoleOther,
}

func validate(scenario model.Scenario, system System) error {
	if scenario.Version != model.FormatVersion {
		return fmt.Errorf("the scenario has version %d, and this kubewhy reads version %d", scenario.Version, model.FormatVersion)
	}
	seen := map[string]bool{}
	for i, file := range scenario.Files {
		switch {
		case file.Path == "":
			return fmt.Errorf("file %d has no path", i+1)
		case !slices.Contains(roles, file.Role):
			return fmt.Errorf("file %q has the unknown role %q; the roles are %v", file.Path, file.Role, roles)
		case seen[system.Key(file.Path)]:
			return fmt.Errorf("two files have the path %q", file.Path)
		}
		seen[system.Key(file.Path)] = true
	}
	return nil
}
