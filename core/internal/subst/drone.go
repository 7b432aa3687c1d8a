package subst

import (
	"fmt"
	"strings"
)

// droneLibrary is drone/envsubst in one of its versions, or its descendant in Flux.
type droneLibrary struct {
	eval func(template string, lookup func(name string) (string, bool)) (string, error)
	// backslashes means that \\ and \/ are escapes outside expressions too.
	backslashes bool
	// strict means that a variable without a default must be set.
	strict bool
}

// lenient adapts a library to which an unset variable is an empty one.
func lenient(eval func(string, func(string) string) (string, error)) droneLibrary {
	return droneLibrary{eval: func(template string, lookup func(string) (string, bool)) (string, error) {
		return eval(template, func(name string) string {
			value, _ := lookup(name)
			return value
		})
	}}
}

// droneEvaluation takes one expression through the library an operator at a time,
// innermost first, so that the cost of each is known before it is paid.
type droneEvaluation struct {
	*expansion
	writer  *writer
	library droneLibrary
}

func (l droneLibrary) expand(w *writer, text string, node *droneNode) *expansion {
	v := droneEvaluation{expansion: &expansion{text: text}, writer: w, library: l}
	if output := v.node(node, true); v.failure == nil {
		v.output = output
	}
	return v.expansion
}

// node evaluates every argument, as the libraries do, although a default may not be needed.
func (v droneEvaluation) node(node *droneNode, needed bool) string {
	if node.name == "" {
		return node.text
	}
	value, isSet := v.writer.Lookup(node.name)
	v.references = append(v.references, Reference{
		Name: node.name, Default: node.text, HasDefault: node.hasDefault(), Nested: len(v.references) > 0,
		Unset: !isSet && !node.hasDefault() && (needed || v.library.strict),
	})
	defaulted := node.hasDefault() && value.Value == "" && !value.Unknown
	v.defaulted = v.defaulted || defaulted && needed
	arguments := make([]string, len(node.arguments))
	for i := range node.arguments {
		arguments[i] = v.node(&node.arguments[i], needed && (defaulted || !node.hasDefault()))
	}
	if needed && !defaulted && isSet {
		v.read(value)
	}
	if v.failure != nil {
		return ""
	}
	isSet = isSet || !v.library.strict
	if node.operator == "" && isSet {
		return value.Value
	}
	if v.failure = v.writer.spend(droneCost(node, value.Value, arguments)); v.failure != nil {
		return ""
	}
	return v.apply(node, append(arguments, value.Value), isSet)
}

// apply has the library apply one operator. It asks for the arguments in order, and last for the variable.
func (v droneEvaluation) apply(node *droneNode, values []string, isSet bool) string {
	defer func() {
		if reason := recover(); reason != nil {
			v.failure = &failure{stage: evaluating, message: fmt.Sprint("panic: ", reason)}
		}
	}()
	output, err := v.library.eval(node.withPlaceholders(), func(string) (string, bool) {
		value := values[0]
		values = values[1:]
		return value, isSet || len(values) > 0
	})
	if err != nil {
		v.failure = &failure{stage: evaluating, message: err.Error()}
	}
	return output
}

// withPlaceholders spells the expression with a variable in the place of each argument.
func (n *droneNode) withPlaceholders() string {
	const placeholder = "${_}"
	arguments := ""
	switch count := len(n.arguments); {
	case n.operator == lengthOperator && count == 0:
		return "${#" + n.name + "}"
	case strings.HasPrefix(n.operator, "/"):
		arguments = placeholder + "/" + strings.Repeat(placeholder, count-1)
	case n.operator == ":" && count == 2:
		arguments = placeholder + ":" + placeholder
	default:
		arguments = strings.Repeat(placeholder, count)
	}
	return "${" + n.name + n.operator + arguments + "}"
}

// droneCost estimates the steps that an operator takes, and the size of what it makes.
func droneCost(node *droneNode, value string, arguments []string) (steps, size int64) {
	length := int64(len(value))
	size = length
	for _, argument := range arguments {
		size += int64(len(argument))
	}
	switch {
	case len(arguments) == 0:
	case node.operator == "//" && len(arguments) == 2:
		size += int64(strings.Count(value, arguments[0])) * int64(max(len(arguments[1])-len(arguments[0]), 0))
	case node.operator[0] == '#' || node.operator[0] == '%':
		// The pattern is tried on every prefix, and after a star at every offset of that.
		attempt := 1 + int64(len(arguments[0]))/4
		if strings.Contains(arguments[0], "*") {
			attempt *= 1 + length/2
		}
		return size + min(attempt, baseSteps)*length, size
	}
	return size, size
}
