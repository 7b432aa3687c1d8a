//go:build !lean

package kustomize

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/api/types"
	kubeyaml "sigs.k8s.io/yaml"

	"github.com/kubewhy/kubewhy/core/internal/memo"
	"github.com/kubewhy/kubewhy/core/internal/model"
	"github.com/kubewhy/kubewhy/core/internal/source"
	"github.com/kubewhy/kubewhy/core/internal/yamldoc"
)

// object is a resource as its file has it. The items of a list share its document.
type object struct {
	kind, name string
	file       *source.File
	line       int
	document   model.Range
}

type manifest struct {
	objects     []object
	aliasGrowth int
	err         error
	errorLine   int
}

var manifests = memo.New[string, *manifest](32 << 20)

func readManifest(text string) *manifest {
	return manifests.Get(text, len(text), func() *manifest {
		m := &manifest{}
		for _, document := range yamldoc.Split(text) {
			// The library reads only the first document between two separators.
			roots, err := yamldoc.Parse(text[document.Start:document.End])
			if len(roots) > 0 {
				if m.aliasGrowth += yamldoc.AliasGrowth(roots[0], maxAliasGrowth); m.aliasGrowth > maxAliasGrowth {
					break
				}
				m.add(roots[0], document)
			} else if err != nil && m.err == nil {
				m.err, m.errorLine = errors.New(yamldoc.Unquoted(err)), document.Line+max(yamldoc.ErrorLine(err), 1)-1
			}
		}
		return m
	})
}

func (m *manifest) add(node *yaml.Node, document yamldoc.Document) {
	kind, items := scalarAt(node, "kind"), yamldoc.Find(node, "items").Value
	if strings.HasSuffix(kind, "List") && items != nil {
		for _, item := range yamldoc.Items(items) {
			m.add(item, document)
		}
	} else if len(node.Content) > 0 {
		m.objects = append(m.objects, object{kind: kind, name: scalarAt(node, "metadata", "name"), line: document.Line + node.Line - 1, document: document.Range})
	}
}

func scalarAt(node *yaml.Node, keys ...string) string {
	if value := yamldoc.Find(node, keys...).Value; value != nil {
		return value.Value
	}
	return ""
}

// trace finds the object that each resource was made from, and joins those into the stage before the build.
// A resource that a generator made has none.
func (p *plan) trace(root string, out *output) (traced []model.Resource, base string) {
	var annotated *output
	var matched []object
	for i, r := range out.resources {
		resource := model.Resource{Kind: r.kind, Name: r.name, Line: r.line}
		candidates := slices.DeleteFunc(slices.Clone(p.objects), func(o object) bool { return o.kind != r.kind || !strings.Contains(r.name, o.name) })
		if len(candidates) != 1 || r.kind == "ConfigMap" && candidates[0].name != r.name || r.kind == "Secret" && candidates[0].name != r.name {
			if annotated == nil {
				annotated = p.buildWithOrigins(root)
			}
			if len(annotated.resources) == len(out.resources) {
				candidates, resource.Origin = p.candidatesByOrigin(root, annotated.resources[i], r)
			}
		}
		if len(candidates) > 0 {
			best := slices.MaxFunc(candidates, func(a, b object) int { return likeness(a, r, matched) - likeness(b, r, matched) })
			resource.Origin, matched = best.file.At(best.line), append(matched, best)
		}
		traced = append(traced, resource)
	}
	return traced, joinDocuments(append(matched, p.objects...))
}

// buildWithOrigins is a second build, because the annotations could change what patches do.
func (p *plan) buildWithOrigins(root string) *output {
	annotated := p.disk
	annotated.files = maps.Clone(p.disk.files)
	for _, name := range FileNames {
		var k types.Kustomization
		if k.Unmarshal([]byte(p.disk.files[path.Join(root, name)])) != nil || p.disk.files[path.Join(root, name)] == "" {
			continue
		}
		k.BuildMetadata = append(k.BuildMetadata, types.OriginAnnotations)
		text, err := kubeyaml.Marshal(k)
		// Only a text that asks for the same files has been checked.
		if before, after := list(p.disk.files[path.Join(root, name)], false), list(string(text), false); err != nil || after.refusal != "" || !slices.Equal(before.references, after.references) {
			return &output{}
		}
		annotated.files[path.Join(root, name)] = string(text)
	}
	return annotated.build(root)
}

// candidatesByOrigin returns the objects of the file that the annotation names, or else the generator's place.
func (p *plan) candidatesByOrigin(root string, annotated, r builtResource) ([]object, model.Origin) {
	if annotated.origin == nil {
		return nil, model.Origin{}
	}
	if annotated.origin.Path != "" {
		file := fileAt(p.world, clean(path.Join(root, annotated.origin.Path)))
		return slices.DeleteFunc(slices.Clone(p.objects), func(o object) bool { return o.file != file }), model.Origin{}
	}
	file := fileAt(p.world, clean(path.Join(root, annotated.origin.ConfiguredIn)))
	if file == nil {
		file = p.sources[0]
	}
	return nil, generatorPlace(file, r.name)
}

// likeness prefers the same kind, then the longest name within the built one, then an object that is still unmatched.
func likeness(o object, r builtResource, matched []object) int {
	score := 0
	if o.kind == r.kind {
		score += 1 << 20
	}
	if strings.Contains(r.name, o.name) {
		score += 2 * len(o.name)
	}
	if !slices.Contains(matched, o) {
		score++
	}
	return score
}

func generatorPlace(file *source.File, builtName string) model.Origin {
	line, longest := 0, 0
	visit(file, func(node *yaml.Node) {
		if name := yamldoc.Find(node, "name").Value; name != nil && len(name.Value) > longest && strings.Contains(builtName, name.Value) {
			line, longest = name.Line, len(name.Value)
		}
	})
	return file.At(line)
}

func joinDocuments(objects []object) string {
	var texts []string
	seen := map[object]bool{}
	for _, o := range objects {
		if key := (object{file: o.file, document: o.document}); !seen[key] {
			seen[key] = true
			texts = append(texts, strings.TrimRight(o.file.Data[o.document.Start:o.document.End], "\n")+"\n")
		}
	}
	return strings.Join(texts, "---\n")
}
