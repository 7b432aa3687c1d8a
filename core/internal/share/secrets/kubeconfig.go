package secrets

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/agext/levenshtein"
	"go.yaml.in/yaml/v3"

	"github.com/kubewhy/kubewhy/core/internal/kubeconfig"
	"github.com/kubewhy/kubewhy/core/internal/model"
	"github.com/kubewhy/kubewhy/core/internal/source"
	"github.com/kubewhy/kubewhy/core/internal/yamldoc"
)

var kubeconfigSign = lazy(`(?i)current-context\\?"?\s*:|\b(?:user|cluster)\\?"?\s*:[ \t\r]*(?:[{\n#&]|\\[nr]|(?:token|server|exec|client-|certificate-|auth-|password|username))`)

// looksLikeKubeconfig also holds for a part of one, a damaged one, and a text that has one in it.
func looksLikeKubeconfig(text string) bool {
	has := func(key string) bool {
		return strings.Contains(text, key+":") || strings.Contains(text, key+`"`) || strings.Contains(text, key+`\"`)
	}
	return (has("current-context") || has("users") || has("clusters")) && kubeconfigSign().MatchString(text)
}

// use is what a scalar is to kubectl. One that an alias puts in several places has the highest of their uses.
type use uint8

const (
	useUnread use = iota
	useKey
	useHarmless
	useAddress
	useMisplaced
	useArgument
	useHidden
	useSecret
)

// verdict is a scalar's use, with the key that it has there.
type verdict struct {
	use use
	key string
}

// allowList keeps the values of the fields that the schema calls harmless, and the punctuation
// between values. It hides all else, so whatever it fails to understand is hidden too.
type allowList struct {
	*tree
	verdicts map[*yaml.Node]verdict
	visited  map[visit]bool
	// public are the parts of the harmless values.
	public map[string]bool
}

type visit struct {
	node   *yaml.Node
	field  *kubeconfig.Field
	secret bool
}

func (s *scanner) kubeconfig() {
	s.sawKubeconfig = true
	start := len(s.text) - len(strings.TrimPrefix(s.text, source.BOM))
	if s.wrappedFile() {
		return
	}
	parsed, ok := s.parse()
	if !ok || hasMargin(s.text) {
		s.damaged(span(start, len(s.text)))
		return
	}
	a := &allowList{tree: parsed, verdicts: map[*yaml.Node]verdict{}, visited: map[visit]bool{}, public: map[string]bool{}}
	for _, root := range a.roots {
		a.judge(visit{node: root, field: kubeconfig.Schema}, "")
	}
	done := start
	eachNode(a.roots, func(node *yaml.Node) {
		if node.Kind != yaml.ScalarNode || node.Value == "" {
			return
		}
		if p := a.place(node); p.Start >= done {
			s.between(span(done, p.Start))
			a.scalar(node, p)
			done = p.End
		}
	})
	s.between(span(done, len(s.text)))
}

// judge reads every pair, even one that a later key overrides, since its text is shared all the same.
func (a *allowList) judge(at visit, key string) {
	at.node = yamldoc.Resolve(at.node)
	if at.node.Kind == yaml.ScalarNode {
		a.record(at.node, verdict{useOf(at, key), key})
		return
	}
	if a.visited[at] {
		return
	}
	a.visited[at] = true
	if at.node.Kind == yaml.SequenceNode {
		a.judgeItems(at, key)
		return
	}
	for i := 0; i+1 < len(at.node.Content); i += 2 {
		name, value := yamldoc.Resolve(at.node.Content[i]), at.node.Content[i+1]
		a.record(name, verdict{use: useKey})
		if name.Tag == "!!merge" {
			a.judge(visit{value, at.field, at.secret}, "<<")
			continue
		}
		child := visit{node: value, secret: at.secret || holdsSecretInKubeconfig(name.Value)}
		if at.field != nil && at.field.Type != kubeconfig.List {
			child.field = at.field.Child(name.Value)
		}
		if name.Value == "value" && len(at.node.Content) <= 8 {
			child.secret = child.secret || meaningOf(scalarAt(at.node, "name"), true) == holdsSecret
		}
		a.judge(child, name.Value)
	}
}

func (a *allowList) judgeItems(at visit, key string) {
	field := at.field
	if key != "<<" {
		if field = nil; at.field != nil && at.field.Type != kubeconfig.Object {
			field = at.field.Child("")
		}
	}
	previous := ""
	for _, item := range yamldoc.Items(at.node) {
		a.judge(visit{item, field, at.secret || isSecretFlag(previous)}, key)
		previous = item.Value
	}
}

func useOf(at visit, key string) use {
	switch {
	case at.field != nil && at.field.Exposure == kubeconfig.HarmlessURL:
		return useAddress
	case at.field != nil && at.field.Exposure == kubeconfig.Harmless && at.field.Type == kubeconfig.String:
		return useHarmless
	case at.secret:
		return useSecret
	case at.field == nil:
		return useUnread
	case at.field.Type == kubeconfig.Object, at.field.Type == kubeconfig.List && key != "args":
		return useMisplaced
	case key == "args":
		return useArgument
	}
	return useHidden
}

func (a *allowList) record(node *yaml.Node, v verdict) {
	if old, seen := a.verdicts[node]; !seen || v.use > old.use {
		a.verdicts[node] = v
	}
	if v.use == useHarmless {
		for part := range strings.FieldsFuncSeq(node.Value, func(r rune) bool { return strings.ContainsRune(":/@_", r) }) {
			a.public[part] = true
		}
	}
}

func (a *allowList) scalar(node *yaml.Node, p place) {
	v := a.verdicts[node]
	p.base64 = strings.HasSuffix(v.key, "-data") || node.Tag == "!!binary"
	a.referTo(v.key, p.value)
	switch {
	case v.use == useKey:
		a.key(p)
	case v.use != useSecret && looksLikeKubeconfig(p.value):
		a.inside(node, (*scanner).kubeconfig)
	case v.use == useHarmless || v.use == useAddress:
		a.inside(node, func(inner *scanner) { inner.allowed(v.key) })
	case v.use == useMisplaced && a.at(p.Range) == p.value, v.use == useMisplaced && p.close == "":
		a.damaged(p.Range)
	case v.use == useArgument:
		a.argument(p, a.public)
	case v.key == "id-token" && strings.Count(p.value, ".") == 2 && formOf(p.value) == nil && !IsBlank(p.value):
		a.add(Mark{Range: p.Range, Kind: Secret, Reason: "a credential", Value: p.value, Form: func(n int) string { return "xx.xx." + Word(n) }})
	case v.use == useSecret:
		a.hideInKubeconfig(p, Secret, "a credential")
	case strings.HasPrefix(v.key, "certificate-") || strings.HasPrefix(v.key, "client-certificate"):
		a.hideInKubeconfig(p, Unvetted, "a certificate")
	default:
		a.unvetted(p, a.public)
	}
}

// hideInKubeconfig keeps a value that is nothing but ${NAME}, which shows that nobody filled it in.
func (s *scanner) hideInKubeconfig(p place, kind Kind, reason string) {
	if unfilled().MatchString(p.value) {
		s.taint(variableSymbol(strings.Trim(p.value, "${}")))
	} else {
		s.hide(p, kind, reason)
	}
}

var unfilled = lazy(`^\$\{[A-Z][A-Z_]*\}$`)

const reasonUnvetted = "not known to be harmless"

// unvetted hides a value that may be anything. It counts as a secret if it looks like a password and is no part of a name.
func (s *scanner) unvetted(p place, public map[string]bool) {
	mixesCase := len(p.value) > 1 && p.value[1:] != strings.ToLower(p.value[1:])
	if len(p.value) >= minSubstring && !strings.ContainsAny(p.value, spaces+":/") && !public[p.value] && (mixesCase || changes(p.value) > 0) && !regionOrVersion().MatchString(p.value) {
		s.hideInKubeconfig(p, Secret, reasonUnvetted)
		return
	}
	s.hideInKubeconfig(p, Unvetted, reasonUnvetted)
	s.searchHidden(p.Range)
}

var regionOrVersion = lazy(`^[a-z]+(-[a-z]+)*\d(-[a-z])?$|^v\d`)

// searchHidden finds the secrets inside a value that is hidden whole, so that they are looked for elsewhere.
func (s *scanner) searchHidden(r model.Range) {
	s.within(r, func(inner *scanner) { inner.offer = false; inner.search() })
}

var flagName = lazy(`^(?:-[A-Za-z]|--[a-z0-9-]+)(?:=|$)`)

func isSecretFlag(argument string) bool {
	return strings.HasPrefix(argument, "-") && !strings.Contains(argument, "=") && meaningOf(argument, true) == holdsSecret
}

// argument keeps the well-known words and flag names of a plugin's command line.
func (s *scanner) argument(p place, public map[string]bool) {
	flag := flagName().FindString(p.value)
	name := strings.TrimSuffix(flag, "=")
	switch {
	case isVocabulary(p.value), flag == p.value && len(name) == len("-x"):
		s.harmless(p)
	case flag != name && isVocabulary(name) && s.at(p.Range) == p.value && isSecretFlag(name):
		s.hideInKubeconfig(s.literal(span(p.Start+len(flag), p.End)), Secret, "a credential")
	case flag != name && isVocabulary(name) && s.at(p.Range) == p.value:
		s.unvetted(s.literal(span(p.Start+len(flag), p.End)), public)
	default:
		s.unvetted(p, public)
	}
}

// allowed checks the value of a harmless field, which a slip can have filled with something else.
// Reports quote such a field, so whatever is hidden in it is looked for elsewhere.
func (s *scanner) allowed(key string) {
	defer func() {
		for i, mark := range s.marks {
			if mark.Kind == Unvetted && mark.Reason != reasonUser {
				s.marks[i].Kind = Secret
			}
		}
	}()
	p := s.literal(s.all())
	firstWord := s.find(p.Start, p.End, spaces)
	switch {
	case strings.Contains(p.value, pemBegin):
		s.hide(p, Secret, "a key or certificate in place of a name")
	case firstWord < p.End && strings.ContainsAny(p.value[firstWord-p.Start:], ":=\n"), key == "command" && strings.Contains(p.value, " -"):
		s.within(span(p.Start, firstWord), func(word *scanner) { word.allowed(key) })
		s.damaged(span(firstWord, p.End))
	case key == "server" || key == "proxy-url":
		s.harmless(p)
		s.address()
	case namesCredentialFile(key) && len(p.value) >= 16 && !strings.ContainsAny(p.value, `/\.$`) && !isVocabulary(p.value):
		s.hide(p, Unvetted, "it may be a credential in place of a file's name")
	default:
		if key == "tls-server-name" {
			s.host(p.Range)
		}
		s.harmless(p)
		s.search()
	}
}

func namesCredentialFile(key string) bool {
	return key == "client-key" || meaningOf(key, false) == namesSecretFile
}

func (s *scanner) referTo(key, value string) {
	if namesCredentialFile(key) {
		s.taint(fileSymbol(value))
	}
}

func holdsSecretInKubeconfig(key string) bool {
	if _, known := schemaKeys()[key]; known {
		return key == "token" || key == "password" || key == "client-key-data"
	}
	if near := nearestKey(key); near != "" {
		return holdsSecretInKubeconfig(near)
	}
	return meaningOf(key, false) == holdsSecret
}

// key keeps a key that kubectl knows, nearly knows, or that is made of well-known words. Any other may be a pasted secret.
func (s *scanner) key(p place) {
	if _, known := schemaKeys()[p.value]; !known && hasContent(p.value) && len(p.value) > 2 && !isVocabulary(p.value) && nearestKey(p.value) == "" {
		s.unvetted(p, nil)
	}
}

// schemaKeys has every key of the schema, and whether its value is harmless somewhere.
var schemaKeys = sync.OnceValue(func() map[string]bool {
	keys := map[string]bool{}
	var collect func(*kubeconfig.Field)
	collect = func(field *kubeconfig.Field) {
		if field.Elem != nil {
			collect(field.Elem)
		}
		for key, child := range field.Fields {
			keys[key] = keys[key] || child.Exposure != kubeconfig.Hidden || child.Elem != nil && child.Elem.Exposure != kubeconfig.Hidden
			collect(child)
		}
	}
	collect(kubeconfig.Schema)
	return keys
})

var sortedSchemaKeys = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(schemaKeys())) })

// nearestKey returns the key that a given one misspells, or nothing.
func nearestKey(key string) string {
	const maxSlips = 2
	if len(key) > 40 {
		return ""
	}
	key = strings.Join(words(key), "")
	nearest, fewest := "", maxSlips+1
	for _, known := range sortedSchemaKeys() {
		plain := strings.ToLower(strings.ReplaceAll(known, "-", ""))
		if len(key) > len(plain)+maxSlips || len(plain) > len(key)+maxSlips {
			continue
		}
		if slips := levenshtein.Distance(key, plain, nil); slips < fewest && 2*slips <= len(plain) {
			nearest, fewest = known, slips
		}
	}
	return nearest
}

var plainSyntax = lazy(`^(?:!!(?:str|binary|int|float|bool|null|map|seq)\b|%YAML \d\.\d|[|>][-+0-9]{1,2})`)

// between hides what stands between scalars and is no punctuation: comments, tags and the names of anchors.
func (s *scanner) between(r model.Range) {
	const punctuation = spaces + `-:,[]{}?"'.`
	for at := s.skip(r.Start, punctuation); at < r.End; at = s.skip(at, punctuation) {
		end := s.find(at+1, r.End, spaces+",[]{}")
		switch c := s.text[at]; {
		case c == '#':
			end = s.find(at, r.End, "\r\n")
			s.comment(span(at, end))
		case plainSyntax().MatchString(s.text[at:r.End]):
			end = at + len(plainSyntax().FindString(s.text[at:r.End]))
		case c == '&' || c == '*' || c == '!':
			name := s.literal(s.trim(span(at+1, end), `:"'`))
			if !isVocabulary(name.value) && !IsBlank(name.value) && len(name.value) > len("base") {
				s.add(Mark{Range: name.Range, Kind: Unvetted, Reason: reasonUnvetted, Value: name.value})
			}
		case hasContent(s.text[at:end]):
			s.add(Mark{Range: span(at, end), Kind: Unvetted, Reason: reasonUnvetted, Value: s.text[at:end]})
		}
		at = end
	}
}

func (s *scanner) comment(r model.Range) {
	if p := s.literal(s.trim(r, "#")); hasContent(p.value) && !IsBlank(p.value) {
		s.add(Mark{Range: p.Range, Kind: Unvetted, Reason: "a comment", Value: p.value})
		s.searchHidden(p.Range)
	}
}
