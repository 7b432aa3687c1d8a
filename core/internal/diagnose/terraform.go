package diagnose

import (
	"github.com/kubewhy/kubewhy/core/internal/clients"
	"github.com/kubewhy/kubewhy/core/internal/model"
)

func (f *Facts) stopTerraformRedirection(_ *clients.Outcome, by model.Origin) *model.Fix {
	return f.setting("Unset "+by.Env, by, "")
}
