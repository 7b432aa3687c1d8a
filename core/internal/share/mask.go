package share

import (
	"encoding/base64"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/kubewhy/kubewhy/core/internal/kubeconfig"
	"github.com/kubewhy/kubewhy/core/internal/memo"
	"github.com/kubewhy/kubewhy/core/internal/model"
	"github.com/kubewhy/kubewhy/core/internal/share/secrets"
)

// dots stand for a secret of any length.
const dots = "••••••••"

// masker hides the secrets of one scenario in its report.
type masker struct {
	survey  *secrets.Survey
	needles *secrets.Needles
	// variables are the values that templates see, by name. secret remembers which names are secret.
	variables map[string]string
	secret    map[string]bool
	// prose and outputs remember this report's texts, many of which come several times.
	prose   map[string]string
	outputs map[string][]secrets.Mark
}

var needleSets = memo.New[string, *secrets.Needles](8 << 20)

// Mask returns a copy of a report with its secrets hidden, and its fixes without the text of files.
func Mask(scenario model.Scenario, report model.Report) model.Report {
	m := &masker{
		survey: secrets.NewSurvey(scenario, false), variables: map[string]string{}, secret: map[string]bool{},
		prose: map[string]string{}, outputs: map[string][]secrets.Mark{},
	}
	var sought []*secrets.Mark
	for _, text := range m.survey.Texts {
		sought = appendSecrets(sought, text.Text, text.Marks)
	}
	// A value that a variables file computes stands whole only in the report.
	for _, variable := range report.Variables {
		for _, value := range []*model.Value{variable.Value, variable.ClusterctlValue} {
			if value == nil {
				continue
			}
			m.variables[variable.Name] = value.Value
			if value.Secret || m.isSecret(variable.Name) {
				m.secret[variable.Name] = true
				sought = append(sought, &secrets.Mark{Kind: secrets.Secret, Value: value.Value})
			}
		}
	}
	var key strings.Builder
	for _, mark := range sought {
		key.WriteString(mark.Value + "\x00")
	}
	m.needles = needleSets.Get(key.String(), 8*key.Len()+needleOverhead, func() *secrets.Needles { return secrets.NewNeedles(sought) })
	return copyMasked(m, report)
}

const needleOverhead = 64 << 10

func appendSecrets(sought []*secrets.Mark, text string, marks []secrets.Mark) []*secrets.Mark {
	for _, mark := range marks {
		if mark.Layer != nil {
			sought = appendSecrets(sought, mark.Layer.Text, mark.Layer.Marks)
		} else if mark.Kind == secrets.Secret {
			// The copy keeps the cached needles from holding on to the whole file.
			sought = append(sought, &secrets.Mark{Kind: mark.Kind, Value: strings.Clone(mark.Value)})
			if written := text[mark.Start:mark.End]; written != mark.Value {
				sought = append(sought, &secrets.Mark{Kind: mark.Kind, Value: strings.Clone(written)})
			}
		}
	}
	return sought
}

func (m *masker) isSecret(variable string) bool {
	secret, known := m.secret[variable]
	if !known {
		secret = variable != "" && m.survey.IsSecretVariable(variable)
		m.secret[variable] = secret
	}
	return secret
}

// sentence masks a message, an error, a name or any other short text.
func (m *masker) sentence(text string) string {
	masked, known := m.prose[text]
	if !known {
		masked, _ = cover(text, append(secrets.InProse(text), m.needles.Find(text)...))
		m.prose[text] = masked
	}
	return masked
}

// manifest masks a text that may hold manifests, settings or code, and the given marks besides.
func (m *masker) manifest(text string, more ...secrets.Mark) (string, shifts) {
	marks, known := m.outputs[text]
	if !known {
		marks = append(secrets.InOutput(text), m.needles.Find(text)...)
		m.outputs[text] = marks
	}
	return cover(text, slices.Concat(marks, more))
}

func (m *masker) code(text string) string {
	masked, _ := m.manifest(text)
	return masked
}

func whole(value string) string {
	if secrets.IsBlank(value) {
		return value
	}
	return dots
}

func (m *masker) value(value model.Value) model.Value {
	if m.isSecret(value.Origin.Env) || m.isSecret(value.Origin.Flag) {
		return hidden(value)
	}
	if value.Secret {
		value.Value = whole(value.Value)
	} else {
		value.Value = m.code(value.Value)
	}
	value.Expression = m.code(value.Expression)
	return value
}

func hidden(value model.Value) model.Value {
	value.Value, value.Expression, value.Secret = whole(value.Value), whole(value.Expression), true
	return value
}

func (m *masker) variable(variable model.Variable) model.Variable {
	variable = copyFields(m, variable)
	if !m.isSecret(variable.Name) {
		return variable
	}
	for _, value := range []*model.Value{variable.Value, variable.ClusterctlValue, variable.Default} {
		if value != nil {
			*value = hidden(*value)
		}
	}
	for i, value := range variable.Overrode {
		variable.Overrode[i] = hidden(value)
	}
	return variable
}

func (m *masker) client(client model.Client) model.Client {
	client.Token.Secret = client.Token.IsSet()
	return copyFields(m, client)
}

func (m *masker) document(document model.Document) model.Document {
	document = kubeconfig.MaskDocument(document)
	document.Text, _ = cover(document.Text, m.needles.Find(document.Text))
	return document
}

func (m *masker) fix(fix model.Fix) model.Fix {
	masked := copyFields(m, model.Fix{Title: fix.Title, Env: fix.Env, Flags: fix.Flags})
	for _, file := range fix.Files {
		masked.Files = append(masked.Files, model.FileChange{Path: file.Path, Role: file.Role, Remove: file.Remove})
	}
	for name, value := range masked.Env {
		if value != nil && m.isSecret(name) {
			*value = whole(*value)
		}
	}
	for name, value := range masked.Flags {
		if m.isSecret(name) {
			masked.Flags[name] = whole(value)
		}
	}
	return masked
}

func (m *masker) template(template model.Template) model.Template {
	results, build := template.Results, template.Build
	template.Results, template.Build = nil, nil
	template = copyFields(m, template)
	var inTemplate shifts
	if build != nil {
		bare := *build
		bare.Base, bare.Text = "", ""
		template.Build = new(copyFields(m, bare))
		template.Build.Base = m.code(build.Base)
		template.Build.Text, inTemplate = m.manifest(build.Text)
	}
	template.Results = slices.Clone(results)
	for i, result := range results {
		template.Results[i] = m.result(result, inTemplate)
	}
	return template
}

func (m *masker) result(result model.Result, inTemplate shifts) model.Result {
	output, spans, isBytes := result.Output, result.Spans, result.OutputBase64 != ""
	if data, err := base64.StdEncoding.DecodeString(result.OutputBase64); isBytes && err == nil {
		output = string(data)
	}
	result.Output, result.OutputBase64, result.Spans = "", "", nil
	result = copyFields(m, result)

	var marks []secrets.Mark
	for _, span := range spans {
		if span.Output.End <= len(output) && !span.Unset && m.reveals(span.Variable, span.Origin.Env, output[span.Output.Start:span.Output.End]) {
			marks = append(marks, secrets.Mark{Range: span.Output, Kind: secrets.Secret})
		}
	}
	var inOutput shifts
	if result.Output, inOutput = m.manifest(output, marks...); isBytes {
		result.OutputBase64 = base64.StdEncoding.EncodeToString([]byte(result.Output))
	}
	if result.Spans = spans; len(inOutput)+len(inTemplate) > 0 {
		result.Spans = slices.Clone(spans)
		for i, span := range spans {
			result.Spans[i].Output, result.Spans[i].Template = inOutput.apply(span.Output), inTemplate.apply(span.Template)
		}
	}
	return result
}

// reveals reports whether an expression's output shows a secret variable. One that is secret only in part,
// such as an address with a password, counts when an operator has changed it, since it is then not found by its text.
func (m *masker) reveals(variable, from, output string) bool {
	if secrets.IsBlank(output) {
		return false
	}
	value := m.variables[variable]
	return m.isSecret(variable) || m.isSecret(from) || output != value && value != "" && m.code(value) != value
}

var variableName = regexp.MustCompile(`\$\{?[ #]*(\w+)`)

func (m *masker) difference(difference model.Difference) model.Difference {
	masked := copyFields(m, difference)
	masked.Text = m.code(difference.Text)
	names := variableName.FindAllStringSubmatch(difference.Text, -1)
	for i, outcome := range difference.Outcomes {
		switch {
		case outcome.Output == difference.Text:
			masked.Outcomes[i].Output = masked.Text
		case slices.ContainsFunc(names, func(name []string) bool { return m.reveals(name[1], "", outcome.Output) }):
			masked.Outcomes[i].Output = dots
		default:
			masked.Outcomes[i].Output = m.code(outcome.Output)
		}
	}
	return masked
}

// shift is a range that was replaced, and where its replacement is.
type shift struct{ from, to model.Range }

type shifts []shift

// cover replaces what is not public with dots, and keeps the number of lines.
func cover(text string, marks []secrets.Mark) (string, shifts) {
	marks = disjoint(slices.DeleteFunc(marks, isPublic))
	if len(marks) == 0 {
		return text, nil
	}
	var out strings.Builder
	out.Grow(len(text))
	moved := make(shifts, len(marks))
	done := 0
	for i, mark := range marks {
		out.WriteString(text[done:mark.Start])
		start := out.Len()
		out.WriteString(dots + mark.Close + lostLines(text[mark.Start:mark.End], dots, text[mark.End:]))
		moved[i], done = shift{mark.Range, model.Range{Start: start, End: out.Len()}}, mark.End
	}
	out.WriteString(text[done:])
	return out.String(), moved
}

func isPublic(mark secrets.Mark) bool {
	if mark.Layer != nil {
		return !slices.ContainsFunc(mark.Layer.Marks, func(inner secrets.Mark) bool { return !isPublic(inner) })
	}
	return mark.Kind <= secrets.Certificate
}

// apply moves a range. An end that falls inside a replacement goes to that replacement's edge.
func (s shifts) apply(r model.Range) model.Range {
	move := func(offset int, edge func(model.Range) int) int {
		i := sort.Search(len(s), func(i int) bool { return s[i].from.Start >= offset }) - 1
		switch {
		case i < 0:
			return offset
		case offset < s[i].from.End:
			return edge(s[i].to)
		}
		return offset - s[i].from.End + s[i].to.End
	}
	return model.Range{
		Start: move(r.Start, func(to model.Range) int { return to.Start }),
		End:   move(r.End, func(to model.Range) int { return to.End }),
	}
}
