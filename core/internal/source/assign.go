package source

import "github.com/kubewhy/kubewhy/core/internal/model"

// Assign adds to a fix the change that makes a variable end up with a value, or unset for nil.
func (w *World) Assign(fix *model.Fix, name string, value *string) {
	if fix.Env == nil {
		fix.Env = map[string]*string{}
	}
	fix.Env[name] = value
}
