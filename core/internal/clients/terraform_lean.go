//go:build lean

package clients

import (
	"github.com/kubewhy/kubewhy/core/internal/kubeconfig"
	"github.com/kubewhy/kubewhy/core/internal/model"
	"github.com/kubewhy/kubewhy/core/internal/source"
)

// terraformProviders says so when there is Terraform to read, since this build has no HCL.
func terraformProviders(w *source.World) []*Outcome {
	files := w.FilesWithRole(model.RoleTerraform)
	if len(files) == 0 {
		return nil
	}
	o := &Outcome{Client: model.Client{ID: "terraform", Label: "Terraform"}, Name: "Terraform", Provider: &Provider{Unused: true}, w: w}
	return []*Outcome{o.fail(&kubeconfig.Problem{Message: "reading Terraform needs the full build of kubewhy", Origin: files[0].At(0), Topic: model.TopicFiles})}
}
