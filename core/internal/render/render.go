// Package render takes each template, or built kustomization, through every engine.
package render

import (
	"github.com/kubewhy/kubewhy/core/internal/model"
	"github.com/kubewhy/kubewhy/core/internal/source"
)

// Rendered is the templates' part of a report, with what findings need to know.
type Rendered struct {
	Templates []model.Template
	Variables []model.Variable
	Lookup    *model.Lookup
}

// All renders every template.
func All(*source.World) *Rendered { return &Rendered{Templates: []model.Template{}} }
