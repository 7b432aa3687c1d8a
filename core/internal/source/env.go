package source

import (
	"maps"
	"slices"
	"strings"

	"github.com/kubewhy/kubewhy/core/internal/model"
)

// Variable is one variable of the environment. Its origin always has Env set, and Default
// too when kubewhy supplied the value (HOME, or KUBECONFIG as the list of kubeconfig files).
type Variable struct {
	Name string
	model.Value
	// Overrode are the values that it had before, oldest first.
	Overrode []model.Value
}

// Env is the environment: HOME, then the scenario's env, then each variables file in order.
type Env struct {
	foldCase  bool
	variables map[string]*Variable
}

func newEnv(w *World, given map[string]*string) *Env {
	e := &Env{foldCase: w.Windows(), variables: map[string]*Variable{}}
	e.set("HOME", model.Value{Value: w.Home, Origin: model.Origin{Default: true}})
	var kubeconfigs []string
	for _, file := range w.FilesWithRole(model.RoleKubeconfig) {
		kubeconfigs = append(kubeconfigs, file.Path)
	}
	if len(kubeconfigs) > 0 {
		e.set("KUBECONFIG", model.Value{Value: strings.Join(kubeconfigs, w.ListSeparator()), Origin: model.Origin{Default: true}})
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		e.unset(name)
		if value := given[name]; value != nil {
			e.set(name, model.Value{Value: *value})
		}
	}
	return e
}

func (e *Env) key(name string) string {
	if e.foldCase {
		return strings.ToUpper(name)
	}
	return name
}

func (e *Env) set(name string, value model.Value) {
	value.Origin.Env = name
	variable := &Variable{Name: name, Value: value}
	if old := e.variables[e.key(name)]; old != nil {
		variable.Overrode = old.Overrode
		variable.Overrode = append(variable.Overrode, old.Value)
	}
	e.variables[e.key(name)] = variable
}

func (e *Env) unset(name string) { delete(e.variables, e.key(name)) }

// Lookup returns a variable, or nil when it is unset.
func (e *Env) Lookup(name string) *Variable { return e.variables[e.key(name)] }

// Get returns a variable's value, which is the zero value when it is unset.
func (e *Env) Get(name string) model.Value {
	if variable := e.Lookup(name); variable != nil {
		return variable.Value
	}
	return model.Value{}
}

// All returns every variable that is set, by name.
func (e *Env) All() []*Variable {
	return slices.SortedFunc(maps.Values(e.variables), func(a, b *Variable) int { return strings.Compare(a.Name, b.Name) })
}
