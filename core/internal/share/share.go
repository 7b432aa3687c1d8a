package share

import "github.com/kubewhy/kubewhy/core/internal/model"

// Share writes a scenario in each form that can be handed on.
func Share(scenario model.Scenario, options model.ShareOptions, evaluate func(model.Scenario) (model.Report, error)) (model.Shared, error) {
	if _, err := evaluate(scenario); err != nil {
		return model.Shared{}, err
	}
	link := Link(options.Base, scenario)
	return model.Shared{Scenario: scenario, Link: link, LinkTooLong: len(link) > MaxLink}, nil
}
