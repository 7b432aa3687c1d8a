package paste

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/kubewhy/kubewhy/core/internal/kubeconfig"
	"github.com/kubewhy/kubewhy/core/internal/memo"
	"github.com/kubewhy/kubewhy/core/internal/model"
	"github.com/kubewhy/kubewhy/core/internal/prose"
	"github.com/kubewhy/kubewhy/core/internal/source"
)

// CodeLimit is the code for input that kubewhy itself refuses.
const CodeLimit = "limit-exceeded"

// Problem is something wrong with a kubeconfig as a file.
type Problem struct {
	Code     string
	Severity model.Severity
	Line     int
	// Message lacks its subject, which is the line if OfLine is set and else the file.
	Message string
	OfLine  bool

	// The repair is new text for the file, several files in its place, or another role.
	title string
	parts []part
	role  model.Role
}

var examined = memo.New[source.File, []Problem](16 << 20)

// Examine tells what is wrong with a file that is read as a kubeconfig. One that kubectl cannot decode has
// exactly one problem, whose repair mends all that can be mended, unless its only fault is a name used twice.
func Examine(file *source.File) []Problem {
	return examined.Get(*file, len(file.Data), func() []Problem { return examine(file) })
}

func examine(file *source.File) []Problem {
	decoded, text := kubeconfig.Decode(file), file.Text()
	if err := decoded.Err; err != nil && err.Cause == kubeconfig.OverLimit {
		return []Problem{{Code: CodeLimit, Severity: model.SeverityError, Line: max(1, err.Line), Message: "is not read: " + err.Message + "."}}
	} else if err != nil && err.Cause != kubeconfig.DuplicateName {
		return []Problem{examineRefused(file, decoded)}
	}
	roots, err := decoded.Documents()
	if err != nil || len(roots) != 1 || decoded.IsEmpty() || len(repeatedKeys(roots[0])) > 0 {
		if found := unwrap(text); len(found.parts) > 1 || len(found.layers) > 0 && decoded.IsEmpty() {
			return []Problem{repair(text, found, map[bool]string{true: "so kubectl finds nothing in it"}[decoded.IsEmpty()])}
		}
	}
	if len(roots) == 0 {
		return nil
	}
	if !isASCII(text) && hasStrays(roots[0]) {
		if problem := repair(text, bare(text), "so kubectl reads something other than what you see"); problem.Code != "" {
			return []Problem{problem}
		}
	}
	return reviewReadable(roots[0], text)
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

func bare(text string) content {
	return content{parts: []part{{text: strings.TrimPrefix(text, source.BOM)}}}
}

const refused = "so kubectl refuses the file"

func examineRefused(file *source.File, decoded *kubeconfig.File) Problem {
	text := file.Text()
	if at := strings.Index("\n"+text, "\n<<<<<<< "); at >= 0 {
		return Problem{
			Code: codeInvalidYAML, Severity: model.SeverityError, Line: lineAt(text, at), OfLine: true,
			Message: "has the markers of a merge conflict, " + refused + ". Keep one side, and remove the markers.",
		}
	}
	found := unwrap(text)
	if len(found.parts) == 0 {
		if problem, isOther := otherKind(file, decoded); isOther {
			return problem
		}
		found = bare(text)
	}
	if problem := repair(text, found, refused); problem.Code != "" {
		return problem
	}
	return parserProblem(decoded.Err, text)
}

// repair mends each kubeconfig that was found. It returns the zero problem if it finds no cause.
func repair(text string, found content, effect string) Problem {
	causes, parts, changed := slices.Clone(found.layers), slices.Clone(found.parts), len(found.layers) > 0
	for i, part := range parts {
		mended := mend(part.text)
		changed = changed || mended.text != part.text
		parts[i].text = mended.text
		if strings.HasPrefix(text, source.BOM) {
			parts[i].text = source.BOM + mended.text
		}
		for _, c := range mended.causes {
			isImplied := (c.what == misindented || c.what == broken) && slices.ContainsFunc(causes, func(c cause) bool { return c.what == collapsed })
			if len(causes) < 16 && !isImplied && !slices.ContainsFunc(causes, func(other cause) bool { return other.what == c.what }) {
				causes = append(causes, c)
			}
		}
	}
	if len(causes) == 0 {
		return Problem{}
	}
	problem := describe(causes, len(parts), effect)
	problem.OfLine = len(found.layers) == 0
	if changed {
		problem.parts = parts
	}
	return problem
}

// describe names the first cause with its effect, then the others, then what to do.
func describe(causes []cause, files int, effect string) Problem {
	first := causes[0]
	problem := Problem{Code: first.code, Severity: model.SeverityError, Line: first.line, Message: first.what}
	if effect != "" {
		problem.Message += ", " + effect
	}
	var others, cures []string
	for i, c := range causes {
		if i > 0 {
			others = append(others, c.what)
		}
		if c.cure != "" && !slices.Contains(cures, c.cure) && c.cure != splitCure {
			cures = append(cures, c.cure)
		}
		if files > 1 && (c.what == headerLayer.what || c.code == codeConcatenated && first.code != codeWrapped) {
			problem.Code = codeConcatenated
		}
	}
	switch {
	case files > 1:
		cures = append(cures, "split it into "+prose.Count(files, "file"))
	case first.code == codeConcatenated:
		cures = append(cures, "keep only the kubeconfig")
	}
	if len(others) > 0 {
		problem.Message += ". It also " + strings.Join(others[:min(len(others), 3)], "; it ")
	}
	problem.Message += "."
	if len(cures) > 0 {
		problem.Message += " " + capitalised(prose.List(cures)) + "."
		problem.title = titleOf(prose.List(cures))
	}
	if len(cures) > 2 {
		problem.title = "Mend all of it"
	}
	return problem
}

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// titleOf makes a button's label, which has no code in it.
func titleOf(cure string) string { return capitalised(strings.ReplaceAll(cure, "`", "")) }

var roleWords = map[model.Role]string{
	model.RoleVariables: "variables", model.RoleTerraform: "Terraform", model.RoleKustomization: "a kustomization",
	model.RoleClusterctl: "clusterctl's settings", model.RoleTemplate: "a template", model.RoleOther: "a plain file",
}

// otherKind explains a file that is not a kubeconfig at all.
func otherKind(file *source.File, decoded *kubeconfig.File) (Problem, bool) {
	problem := Problem{Code: codeWrongType, Severity: model.SeverityError, Line: firstLine(file.Text())}
	role, root := Role(&source.File{Data: file.Data}), decoded.Root()
	var what string
	advice := "Put the kubeconfig itself here."
	switch {
	case role == model.RoleVariables, role == model.RoleTerraform, role == model.RoleKustomization:
		what = "looks like " + roleWords[role]
	case role == model.RoleOther:
		what, problem.Code = "is a certificate, a key or binary data", codeInvalidYAML
	case root == nil || hasKubeconfigKeys(root) && decoded.Err.Cause != kubeconfig.WrongKind:
		return problem, false
	case decoded.Err.Cause == kubeconfig.WrongKind:
		what, problem.Line = "is another kind of object", max(1, decoded.Err.Line)
		if kind := directValue(root, "kind"); kind != nil && keyName(kind.Value) != "a key" {
			what = "is of kind " + keyName(kind.Value)
		}
	case root.Kind == yaml.ScalarNode:
		what, role = plainText(root.Value), ""
	case root.Kind == yaml.SequenceNode:
		what, role = "is a list", ""
	default:
		return problem, false
	}
	if role != "" && role != model.RoleKubeconfig && file.Role == model.RoleKubeconfig {
		problem.role, problem.title = role, "Treat it as "+roleWords[role]
		advice = "Give it another role, or put the kubeconfig itself here."
	}
	problem.Message = what + " and not a kubeconfig, " + refused + ". " + advice
	return problem, true
}

func plainText(text string) string {
	switch _, rest := decodeLoosely(text); {
	case text == "<sensitive>", text == "(sensitive value)":
		return "is what Terraform prints for a sensitive output without `-raw`"
	case strings.IndexAny(text, "/~") == 0 && !strings.Contains(text, " ") && len(text) < 256:
		return "holds a path"
	case len(text) > 64 && strings.Trim(rest, "=") == "" && !strings.Contains(text[:60], " "):
		return "is base64 of something else, or base64 that lacks its start,"
	}
	return "is plain text"
}

// hints put the parser's complaints into plain words.
var hints = [][2]string{
	{"unexpected end of stream", "A quote is never closed, or the file is cut short."},
	{"did not find expected ',' or", "A comma or a closing bracket is missing, or the file is cut short."},
	{"did not find expected node content", "A value is missing, or the file is cut short."},
	{"anchor", "A value that starts with `*` refers to an anchor that is not defined above it; if it is text, quote it."},
	{"unknown escape", "Inside double quotes a backslash starts an escape; use single quotes."},
	{"hexdecimal", "Inside double quotes a backslash starts an escape; use single quotes."},
	{"cannot start any token", "A line or a value starts with a character that needs quotes."},
	{"mapping values are not allowed", "Check the indentation of this line and the one above, and quote a value that holds `: `."},
	{"could not find expected ':'", "A line here or just above has no key, or the file is cut short."},
	{"did not find expected", "Check the indentation and the quotes of this line and the next."},
	{"excessive aliasing", "Its aliases repeat too much."},
	{"UTF-16", "It is cut short, or only partly in UTF-16, as when `>>` adds to it in another encoding."},
}

func parserProblem(err *kubeconfig.DecodeError, text string) Problem {
	problem := Problem{Code: codeInvalidYAML, Severity: model.SeverityError, OfLine: true}
	problem.Line = min(cmp.Or(err.Line, firstLine(text)), lineAt(text, len(chomp(text))))
	problem.Message = "is not valid YAML, " + refused + ": " + prose.Code(err.Message) + "."
	if err.Cause != kubeconfig.Syntax {
		problem.Code, problem.Message = codeWrongType, "has a value that a kubeconfig cannot hold, "+refused+": "+prose.Code(err.Message)+"."
	}
	if at := slices.IndexFunc(hints, func(hint [2]string) bool { return strings.Contains(err.Message, hint[0]) }); at >= 0 {
		problem.Message += " " + hints[at][1]
	}
	return problem
}
