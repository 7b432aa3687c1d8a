//go:build !lean

package kustomize

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kubewhy/kubewhy/core/internal/model"
	"github.com/kubewhy/kubewhy/core/internal/source"
	"github.com/kubewhy/kubewhy/core/internal/yamldoc"
)

var (
	// wrapping is the library's account of its way down through the bases.
	wrapping = regexp.MustCompile(`^(accumulating resources: |accumulating components: |accumulateDirectory: "|loader\.New "|` +
		`accumulation err='accumulating resources from '[^']*': (?:'[^']*' must resolve to a file|security; file '[^']*' is not in or below '[^']*'|open [^']*)': (recursed|couldn't|expected)|` +
		`accumulation err='| ?(?:recursed )?(?:accumulation of|merging from) path '[^']*': | make target for path '[^']*': )`)
	// quoting is where the library prints a patch, a literal or a whole resource, which may be secret.
	quoting = regexp.MustCompile("(?s) with config: `.*`|(literal sources?) .*|\\[patch: .*|( in object| decoding|utf8 bytes)\\b.*|" +
		"\\{.*|map\\[.*|\\n.*|': must build at directory.*|(testing value \\S+ failed).*|(valid (?:env|key|environment variable) name).*")
	quotedWord = regexp.MustCompile(`(?:unknown field|struct field) "?(?:\w+\.)*([\w-]+)`)
	resourceID = regexp.MustCompile(`\w+\.[\w.\[\]-]+/([^\s"/]+)\.[^\s".]+`)
	pointer    = regexp.MustCompile(`(?:path|key):? (/\S+?):?(?:\s|$)`)
	folderIn   = regexp.MustCompile(`(?:of|from|for) path '([^']*)'`)
)

// cause is the heart of the library's error, on one line.
func cause(err error) string {
	text := err.Error()
	for {
		match := wrapping.FindStringSubmatchIndex(text)
		if match == nil {
			break
		}
		if text = text[match[1]:]; strings.HasPrefix(text, " kind") {
			text = "expected" + text
		}
	}
	text = quoting.ReplaceAllString(text, "$1$2$3$4")
	const longest = 400
	return strings.ToValidUTF8(strings.TrimRight(text[:min(len(text), longest)], ` :"\`), "")
}

func unreadable(file *source.File, err error) *problem {
	origin := file.At(yamldoc.ErrorLine(err))
	if match := quotedWord.FindStringSubmatch(err.Error()); match != nil {
		origin = placeOf(file, match[1])
	}
	return &problem{message: yamldoc.Unquoted(err), origin: origin}
}

// explain places an error, which the library never does: at the reference that it names, else at the
// patch that names the same resource or field, else at the kustomization that was being built.
func (p *plan) explain(err error) *problem {
	found := &problem{message: cause(err), origin: p.sources[0].At(0)}
	sites := p.sites
	if folders := folderIn.FindAllStringSubmatch(err.Error(), -1); folders != nil {
		folder := clean(folders[len(folders)-1][1])
		sites = slices.DeleteFunc(slices.Clone(sites), func(s site) bool { return s.folder != folder })
		if at := slices.IndexFunc(p.sources, func(file *source.File) bool {
			return folderOf(p.world, file) == folder && slices.Contains(FileNames, p.world.Base(file.Abs))
		}); at >= 0 {
			found.origin = p.sources[at].At(0)
		}
	}
	for _, s := range slices.Backward(sites) {
		for _, form := range []string{"'" + s.path + "'", `"` + s.path + `"`, "(" + s.path + ")", "'" + s.target() + "'"} {
			if strings.Contains(found.message, form) {
				found.origin = s.origin()
				return found
			}
		}
	}
	if origin := p.patchPlace(err, p.world.File(found.origin.Path), sites); origin.Line > 0 {
		found.origin = origin
	}
	return found
}

func (p *plan) patchPlace(err error, kustomization *source.File, sites []site) model.Origin {
	match := pointer.FindStringSubmatch(err.Error())
	if match == nil {
		if match = resourceID.FindStringSubmatch(err.Error()); match == nil {
			return model.Origin{}
		}
	}
	for _, s := range sites {
		if s.purpose == asYAML && s.file == kustomization {
			if origin := placeOf(fileAt(p.world, s.target()), match[1]); origin.Line > 0 {
				return origin
			}
		}
	}
	return placeOf(kustomization, match[1])
}

// placeOf finds the first scalar that is the word, else the first line that holds it.
func placeOf(file *source.File, word string) model.Origin {
	line := 0
	visit(file, func(node *yaml.Node) {
		if line == 0 && node.Value == word {
			line = node.Line
		}
	})
	if text := strings.ToLower(file.Text()); line == 0 {
		if before, _, found := strings.Cut(text, strings.ToLower(word)); found {
			line = strings.Count(before, "\n") + 1
		}
	}
	return file.At(line)
}

// visit calls a function for each node of a file, without following aliases.
func visit(file *source.File, each func(*yaml.Node)) {
	var walk func([]*yaml.Node)
	walk = func(nodes []*yaml.Node) {
		for _, node := range nodes {
			each(node)
			walk(node.Content)
		}
	}
	roots, _ := yamldoc.Parse(file.Data) // What parses is enough to look in.
	walk(roots)
}
