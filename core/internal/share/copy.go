package share

import (
	"reflect"

	"github.com/kubewhy/kubewhy/core/internal/model"
)

// copyMasked copies a part of a report and masks each string in it. It goes by
// reflection so that a field that is added to the report is masked from the start.
func copyMasked[T any](m *masker, value T) T {
	m.walk(reflect.ValueOf(&value).Elem())
	return value
}

// copyFields is copyMasked without the special treatment of the value's own type.
func copyFields[T any](m *masker, value T) T {
	m.walkFields(reflect.ValueOf(&value).Elem())
	return value
}

// walk masks an addressable value in place, after replacing whatever it shares with a copy.
func (m *masker) walk(v reflect.Value) {
	switch at := v.Addr().Interface().(type) {
	case *string:
		*at = m.sentence(*at)
	case *model.Origin, *[]model.Origin:
	case *model.Value:
		*at = m.value(*at)
	case *model.Client:
		*at = m.client(*at)
	case *model.Document:
		*at = m.document(*at)
	case *model.Template:
		*at = m.template(*at)
	case *model.Difference:
		*at = m.difference(*at)
	case *model.Variable:
		*at = m.variable(*at)
	case *model.Fix:
		*at = m.fix(*at)
	default:
		m.walkParts(v)
	}
}

func (m *masker) walkParts(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		m.walkFields(v)
	case kind == reflect.Pointer && !v.IsNil():
		v.Set(m.copyOf(v.Elem()).Addr())
	case kind == reflect.Slice && v.Len() > 0:
		items := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		reflect.Copy(items, v)
		for i := range items.Len() {
			m.walk(items.Index(i))
		}
		v.Set(items)
	case kind == reflect.Map && v.Len() > 0:
		entries := reflect.MakeMapWithSize(v.Type(), v.Len())
		for entry := v.MapRange(); entry.Next(); {
			entries.SetMapIndex(entry.Key(), m.copyOf(entry.Value()))
		}
		v.Set(entries)
	}
}

func (m *masker) copyOf(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	m.walk(copied)
	return copied
}

// references are the fields by which a view finds a file, a tool or a finding's explanation.
var references = setOf([]string{"Path", "ID", "Code", "Engine", "Engines", "Clients", "Label", "Version", "Fallback"})

func (m *masker) walkFields(v reflect.Value) {
	for i := range v.NumField() {
		field := v.Field(i)
		if field.IsZero() || !field.CanSet() {
			continue
		}
		isText := field.Kind() == reflect.String || field.Type() == reflect.TypeFor[[]string]()
		if !isText || !references[v.Type().Field(i).Name] {
			m.walk(field)
		}
	}
}
