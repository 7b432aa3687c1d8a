package secrets

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kubewhy/kubewhy/core/internal/memo"
	"github.com/kubewhy/kubewhy/core/internal/model"
	"github.com/kubewhy/kubewhy/core/internal/yamldoc"
)

type documentKey struct {
	text            string
	template, offer bool
}

var documentScans = memo.New[documentKey, *scanner](16 << 20)

// documents scans a text one YAML document at a time, so that an edit costs only the document that it is in.
func (s *scanner) documents() {
	if s.wrappedFile() {
		return
	}
	for start := 0; start < len(s.text); {
		end := s.documentEnd(start)
		switch {
		case s.sawKubeconfig && start > 0 && !strings.Contains(s.text[start:end], "kind"):
			s.within(span(start, end), (*scanner).kubeconfig)
		case s.depth > 0 || s.when != "":
			s.within(span(start, end), (*scanner).document)
		default:
			// The copy keeps the cache from holding on to the whole text.
			key := documentKey{strings.Clone(s.text[start:end]), s.template, s.offer}
			s.adopt(documentScans.Get(key, len(key.text), func() *scanner { return s.child(key.text, (*scanner).document) }), start)
		}
		start = end
	}
}

func (s *scanner) documentEnd(start int) int {
	for {
		at := strings.Index(s.text[start:], "\n---")
		if at < 0 {
			return len(s.text)
		}
		if start += at + len("\n---"); start == len(s.text) || strings.IndexByte(spaces, s.text[start]) >= 0 {
			return start - len("---")
		}
	}
}

var secretKind = lazy(`kind\\?["']?\s*:\s*\\?["']?Secret\b`)

func holdsSecretObject(text string) bool {
	for rest := text; ; {
		at := strings.Index(rest, "Secret")
		if at < 0 {
			return strings.Contains(text, "secretGenerator")
		}
		if secretKind().MatchString(rest[max(at-16, 0):min(at+len("Secret")+1, len(rest))]) {
			return true
		}
		rest = rest[at+len("Secret"):]
	}
}

// document parses only what needs it: a kubeconfig, a Secret, or a text that has one in it.
func (s *scanner) document() {
	if isKubeconfig := looksLikeKubeconfig(s.text); isKubeconfig || holdsSecretObject(s.text) {
		parsed, ok := s.parse()
		switch {
		case isKubeconfig && (!ok || parsed.isKubeconfig()):
			s.kubeconfig()
			return
		case ok:
			eachNode(parsed.roots, parsed.manifest)
		default:
			s.secretLines()
		}
	}
	s.search()
	s.offerLines()
}

func (t *tree) isKubeconfig() bool {
	for _, root := range t.roots {
		kind := scalarAt(root, "kind")
		for _, pair := range yamldoc.Pairs(root) {
			if topKeys[pair.Key.Value] && (kind == "" || strings.EqualFold(kind, "Config")) {
				return true
			}
		}
	}
	return len(t.roots) > 0 && t.roots[0].Kind == yaml.ScalarNode
}

const reasonSecretData = "a Secret's data"

func (t *tree) manifest(node *yaml.Node) {
	switch {
	case node.Kind == yaml.ScalarNode && (looksLikeKubeconfig(node.Value) || holdsSecretObject(node.Value) && strings.Contains(node.Value, "ata")):
		t.inside(node, (*scanner).documents)
	case node.Kind != yaml.MappingNode:
	case scalarAt(node, "kind") == "Secret":
		t.secretObject(node)
	case scalarAt(node, "kind") == "SecretList":
		for _, item := range yamldoc.Items(yamldoc.Find(node, "items").Value) {
			t.secretObject(item)
		}
	case scalarAt(node, "target", "kind") == "Secret":
		if patch := yamldoc.Find(node, "patch").Value; patch != nil && patch.Kind == yaml.ScalarNode {
			t.inside(patch, (*scanner).secretLines)
		}
		t.taint(fileSymbol(scalarAt(node, "path")) + "/patch")
	default:
		for _, generator := range yamldoc.Items(yamldoc.Find(node, "secretGenerator").Value) {
			t.secretGenerator(generator)
		}
	}
}

func (t *tree) secretObject(object *yaml.Node) {
	for i := 0; i+1 < len(object.Content); i += 2 {
		if field := object.Content[i].Value; field == "data" || field == "stringData" {
			t.secretData(yamldoc.Resolve(object.Content[i+1]), field == "data")
		}
	}
}

func (t *tree) secretData(data *yaml.Node, isBase64 bool) {
	keys := map[*yaml.Node]bool{}
	key := ""
	hide := func(node *yaml.Node) {
		switch value := yamldoc.Resolve(node); {
		case keys[node]:
			key = node.Value
		case value.Kind == yaml.ScalarNode && !looksLikeKubeconfig(value.Value):
			p := t.place(value)
			p.base64 = isBase64
			t.hideData(key, p)
		case node.Kind == yaml.MappingNode:
			for i := 0; i < len(node.Content); i += 2 {
				keys[node.Content[i]] = true
			}
		}
	}
	eachNode([]*yaml.Node{data}, hide)
	for _, merged := range yamldoc.Pairs(data) {
		if !keys[merged.Key] && merged.Value.Kind == yaml.ScalarNode {
			key = merged.Key.Value
			hide(merged.Value)
		}
	}
}

// hideData does not look elsewhere for a namespace, an address or a whole file that a Secret happens to hold.
func (s *scanner) hideData(key string, p place) {
	if meaningOf(key, true) == describes || strings.Contains(p.value, "\n") && meaningOf(key, true) != holdsSecret {
		s.hide(p, Unvetted, reasonSecretData)
	} else {
		s.hide(p, Secret, reasonSecretData)
	}
}

func (t *tree) secretGenerator(generator *yaml.Node) {
	for _, literal := range yamldoc.Items(yamldoc.Find(generator, "literals").Value) {
		if literal.Kind == yaml.ScalarNode {
			t.hideAfterEquals(t.place(literal))
		}
	}
	for _, file := range yamldoc.Items(yamldoc.Find(generator, "files").Value) {
		t.taint(fileSymbol(file.Value[strings.IndexByte(file.Value, '=')+1:]) + "/whole")
	}
	for _, file := range yamldoc.Items(yamldoc.Find(generator, "envs").Value) {
		t.taint(fileSymbol(file.Value) + "/env")
	}
	t.taint(fileSymbol(scalarAt(generator, "env")) + "/env")
}

func (s *scanner) hideAfterEquals(p place) {
	if key, value, ok := strings.Cut(p.value, "="); ok {
		p.Start, p.value = min(s.find(p.Start, p.End, "=")+1, p.End), value
		s.hideData(key, p)
	}
}

var (
	dataKey = lazy(`^[\s-]*"?(data|stringData|value)"?\s*:`)
	anyKey  = lazy(`^[\s-]*["']?([\w.${}-]+)["']?\s*:(?:\s|$)`)
)

// secretLines goes by indentation alone, for a Secret that is not YAML until it is filled in, and for a patch of one.
func (s *scanner) secretLines() {
	done, dataEnd, isBase64 := 0, 0, false
	for line := range s.lines(s.all()) {
		text := s.at(line)
		column := len(text) - len(strings.TrimLeft(text, " \t-"))
		var value place
		key := ""
		if line.Start < done {
			continue
		} else if match := dataKey().FindStringSubmatch(text); match != nil && line.Start >= dataEnd {
			dataEnd, isBase64 = s.blockEnd(line.End, column), match[1] != "stringData"
			value = s.literal(s.trim(span(line.Start+len(match[0]), line.End), blanks+`{}"',|>-`))
		} else if line.Start >= dataEnd {
			continue
		} else if match := anyKey().FindStringSubmatch(text); match != nil {
			key, value = match[1], s.yamlValue(s.skip(line.Start+len(match[0]), blanks), column)
		} else if value = s.literal(line); strings.HasPrefix(value.value, "{{") || strings.HasPrefix(value.value, "#") {
			continue
		}
		if value.base64 = isBase64; hasContent(value.value) {
			s.hideData(key, value)
			done = value.End
		}
	}
}

var beforeValue = lazy(`^[\s#-]*(?:["']?[\w./-]+["']?(?::\s|:$|\s*=)\s*)?`)

// offerLines offers each line's value, or the line itself where it has no key.
func (s *scanner) offerLines() {
	if !s.offer {
		return
	}
	for line := range s.lines(s.all()) {
		s.offerLine(line)
	}
}

func (s *scanner) offerLine(line model.Range) {
	value := s.literal(span(line.Start+len(beforeValue().FindString(s.at(line))), line.End))
	if text := strings.TrimSuffix(value.value, ","); len(text) > 1 && strings.IndexByte(`"'`, text[0]) >= 0 && text[len(text)-1] == text[0] {
		value = s.literal(span(value.Start+1, value.Start+len(text)-1))
	}
	s.harmless(value)
}
