package paste

import (
	"slices"
	"strings"
	"sync"

	"github.com/kubewhy/kubewhy/core/internal/kubeconfig"
)

// knownKeys has each key of the schema, at any depth, with one of the fields that it names.
var knownKeys = sync.OnceValue(func() map[string]*kubeconfig.Field {
	keys := map[string]*kubeconfig.Field{}
	var collect func(field *kubeconfig.Field)
	collect = func(field *kubeconfig.Field) {
		if field.Elem != nil {
			collect(field.Elem)
		}
		for key, child := range field.Fields {
			// cluster and user name both a mapping and a reference to one.
			if keys[key] == nil || child.Type == kubeconfig.Object {
				keys[key] = child
			}
			collect(child)
		}
	}
	collect(kubeconfig.Schema)
	return keys
})

const collapsed = "is all on one line, as `echo $VARIABLE` without quotes leaves it"

// peelCollapsed breaks a kubeconfig that is all on one line before each key and item. Indenting it is a later step.
func peelCollapsed(text string) content {
	body := strings.TrimFunc(text, isGap)
	if strings.Contains(body, "\n") || strings.HasPrefix(body, "{") || !strings.Contains(body, "clusters: ") && !strings.Contains(body, "contexts: ") {
		return content{}
	}
	var out strings.Builder
	previous, key, freeKeys := "", "", false
	for word := range strings.FieldsFuncSeq(body, isGap) {
		name, isKey := strings.CutSuffix(word, ":")
		field := knownKeys()[name]
		isKey = isKey && (field != nil || freeKeys || previous == "-")
		switch {
		case out.Len() == 0:
		case previous == key+":" && strings.ContainsAny(word[:1], "|>") && len(word) <= 3:
			continue
		case isKey && previous != "-", word == "-" && previous != "-", word == "---", word == "#" && key != "installHint":
			out.WriteString(lineEndOf(text))
		default:
			out.WriteByte(' ')
		}
		if isKey {
			key = name
		}
		if isKey && field != nil {
			freeKeys = slices.Contains([]kubeconfig.Type{kubeconfig.Map, kubeconfig.Any}, field.Type)
		}
		out.WriteString(word)
		previous = word
	}
	layer := cause{codeInvalidYAML, firstLine(text), collapsed, "restore the line breaks"}
	return single(layer, out.String()+lineEndOf(text))
}
