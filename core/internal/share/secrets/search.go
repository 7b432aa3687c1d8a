package secrets

import (
	"strings"

	"github.com/kubewhy/kubewhy/core/internal/model"
)

var wordChars = func() (table [256]bool) {
	for c := range len(table) {
		table[c] = isAlnum(byte(c)) || strings.IndexByte("_-.+/~", byte(c)) >= 0
	}
	return table
}()

func isWordChar(c byte) bool { return wordChars[c] }

// search looks through a text of any language, word by word, for what is secret by its name or its look.
func (s *scanner) search() { s.searchWith(s.named) }

// searchValues is search for a text whose names mean nothing, such as a context's name.
func (s *scanner) searchValues() { s.searchWith(func(word model.Range) int { return word.End }) }

func (s *scanner) searchWith(named func(word model.Range) (next int)) {
	for at := 0; at < len(s.text); {
		if !isWordChar(s.text[at]) {
			at++
			continue
		}
		word := span(at, run(s.text, at, isWordChar))
		switch rest := s.text[word.End:]; {
		case strings.HasPrefix(rest, " ") && strings.HasSuffix(s.at(word), "-----BEGIN"):
			at = word.End
			if block, ok := s.pemAt(word.End+1-len(pemBegin), len(s.text)); ok {
				s.hidePEM(block, Certificate)
				at = block.end
			}
		case afterScheme(rest) > 0:
			at = s.url(word.End + afterScheme(rest))
		default:
			at = max(s.byLook(word), named(word))
		}
	}
	if s.offer {
		s.identities()
	}
}

// named hides the value after a secret's name, in any of the ways in which languages pair the two.
func (s *scanner) named(word model.Range) (next int) {
	name := s.at(word)
	after := s.skip(s.skip(word.End, `\"'`), blanks)
	if after == len(s.text) || len(name) > 128 {
		return word.End
	}
	switch sign := s.text[after]; {
	case s.template && strings.HasSuffix(s.text[:word.Start], "${"):
		return s.defaultValue(word)
	case sign == ':' || sign == '=':
		return s.assigned(word, after)
	case after == word.End:
	case name == "Bearer" || name == "Basic":
		if value := s.inlineValue(after); strings.HasPrefix(value.value, "$") || len(value.value) >= 8 && !isPlainWord(value.value) {
			s.hide(value, Secret, "an authorization header")
			return value.End
		}
	case strings.HasPrefix(name, "--") && sign != '-' && meaningOf(name, false) == holdsSecret:
		return s.hideNamed(s.inlineValue(after), false)
	}
	return word.End
}

func (s *scanner) defaultValue(word model.Range) (next int) {
	name, argument, end := s.expression(word.Start-len("${"), s.all())
	if argument.Start == argument.End {
		return word.End
	}
	if meaningOf(name, true) != holdsSecret {
		s.provided(variableSymbol(name), func() { s.hidePart(argument, Secret, reasonFlow) })
		return word.End
	}
	s.hideAroundExpressions(span(word.Start-len("${"), end), Secret, reasonName)
	return end
}

const (
	reasonName = "its name looks secret"
	reasonFlow = "it is used as a secret"
)

// pairedValue finds the value of `name: PASSWORD` in a container's environment, or of `path: /data/x` in a JSON patch.
var pairedValue = lazy(`^\\?["']?,?\s+\\?["']?value\\?["']?\s*:|^\\?["'],\\?["']value\\?["']:`)

func (s *scanner) assigned(word model.Range, sign int) (next int) {
	name := s.at(word)
	start := s.skip(sign+1, "=>")
	if s.text[sign] == ':' && sign == word.End && start < len(s.text) && !strings.ContainsRune(spaces+`"'`, rune(s.text[start])) {
		return word.End // A colon inside a value, as in an ARN.
	}
	if name == "name" || name == "path" {
		inner := s.skip(start, blanks+`\"'`)
		innerEnd := run(s.text, inner, isWordChar)
		if innerEnd-inner > 128 || meaningOf(s.text[inner:innerEnd], true) != holdsSecret {
			return word.End
		}
		gap := pairedValue().FindString(s.text[innerEnd:min(innerEnd+256, len(s.text))])
		if gap == "" {
			return word.End
		}
		at := innerEnd + strings.Index(gap, "value")
		word, sign, start = span(at, at+len("value")), innerEnd+len(gap)-1, innerEnd+len(gap)
	} else if meaningOf(name, name == strings.ToUpper(name)) != holdsSecret {
		return word.End
	}
	value, ownsLine := s.valueAfter(word, s.text[sign], s.skip(start, blanks))
	return max(word.End, s.hideNamed(value, ownsLine))
}

// hideNamed takes a plain word in the middle of a line for prose, which is not worth looking for elsewhere.
func (s *scanner) hideNamed(value place, ownsLine bool) (next int) {
	if !ownsLine && isPlainWord(value.value) {
		s.hide(value, Unvetted, reasonName)
	} else {
		s.hide(value, Secret, reasonName)
	}
	return value.End
}

func isPlainWord(text string) bool {
	return len(text) <= 16 && run(text, min(1, len(text)), isLower) == len(text)
}

// valueAfter reads the value that follows a name. A name that starts its line owns the rest of it.
func (s *scanner) valueAfter(name model.Range, sign byte, start int) (value place, ownsLine bool) {
	lead := runBack(s.text, name.Start, func(c byte) bool { return strings.IndexByte(" \t-#\"'", c) >= 0 })
	if strings.HasSuffix(s.text[:lead], "export") {
		lead = runBack(s.text, lead-len("export"), func(c byte) bool { return c == ' ' || c == '\t' })
	}
	inQuotes := name.Start > 0 && strings.IndexByte(`"'`, s.text[name.Start-1]) >= 0 && s.text[name.End] != s.text[name.Start-1]
	if ownsLine = lead == 0 || s.text[lead-1] == '\n'; !ownsLine || inQuotes && s.text[name.End] != '\\' {
		if inQuotes && strings.IndexByte(`\"'`, s.text[min(start, len(s.text)-1)]) < 0 {
			return s.literal(span(start, s.find(start, len(s.text), "\r\n"+s.text[name.Start-1:name.Start]))), ownsLine
		}
		return s.inlineValue(start), ownsLine
	}
	if sign == ':' {
		return s.yamlValue(start, name.Start-lead), true
	}
	if quoted, ok := s.quotedValue(start); ok {
		return quoted, true
	}
	return s.restOfLine(start), true
}

func (s *scanner) restOfLine(start int) place {
	line := s.text[start:s.find(start, len(s.text), "\r\n")]
	if line == "" || line == "{" || line == "[" || line == "{}" || line == "[]" || strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "{{") {
		return place{Range: span(start, start)}
	}
	line, _, _ = strings.Cut(line, " #")
	return s.literal(span(start, start+len(strings.TrimSuffix(line, " \\"))))
}

var (
	yamlProperties = lazy(`^(?:(?:&[\w-]+|!!?\w+)[ \t]+)*`)
	blockHeader    = lazy(`^[|>][-+0-9]{0,2}$`)
	startsEntry    = lazy(`^(?:-(?:\s|$)|#|[^\s:]+:(?:\s|$)|[{\[])`)
)

// yamlValue reads a scalar of any style after a key at a given column, without a parser: a template need not be YAML yet.
func (s *scanner) yamlValue(start, column int) place {
	start += len(yamlProperties().FindString(s.text[start:]))
	if quoted, ok := s.quotedValue(start); ok {
		quoted.close = s.text[start : start+1]
		return quoted
	}
	first := s.restOfLine(start)
	lineEnd := s.find(start, len(s.text), "\n")
	next := s.skip(lineEnd, spaces)
	switch {
	case strings.HasPrefix(first.value, "{") && strings.Contains(first.value, ": "):
		return place{Range: span(start, start)} // A mapping, whose keys are read in turn.
	case blockHeader().MatchString(first.value):
		return s.literal(span(lineEnd, s.blockEnd(lineEnd, column)))
	case startsEntry().MatchString(s.text[next:s.find(next, len(s.text), "\r\n")]):
		return first
	case first.value == "":
		return s.literal(span(lineEnd, s.blockEnd(lineEnd, column)))
	}
	if end := s.blockEnd(lineEnd, column); end > lineEnd {
		return s.literal(span(first.Start, end))
	}
	return first
}

// blockEnd returns the end of the lines after an offset that are indented past a column.
func (s *scanner) blockEnd(lineEnd, column int) int {
	end := lineEnd
	for line := range s.lines(span(lineEnd, len(s.text))) {
		content := s.trim(line, blanks)
		if content.Start == content.End {
			continue
		}
		if content.Start-line.Start <= column {
			break
		}
		end = content.End
	}
	return end
}

// quotedValue reads "a", 'a' or, inside another string, \"a\". One that is never closed ends with its line.
func (s *scanner) quotedValue(start int) (place, bool) {
	open := s.skip(start, `\`)
	if open == len(s.text) || s.text[open] != '"' && s.text[open] != '\'' {
		return place{}, false
	}
	quote := s.text[start : open+1]
	for at := open + 1; at < len(s.text); at++ {
		switch rest := s.text[at:]; {
		case quote == "'" && strings.HasPrefix(rest, "''"), quote == `"` && rest[0] == '\\':
			at++
		case strings.HasPrefix(rest, quote):
			return place{Range: span(open+1, at), value: unescape(s.text[open+1:at], quote)}, true
		}
	}
	return s.literal(span(open+1, s.find(open, len(s.text), "\r\n"))), true
}

var unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\/`, `/`, `\n`, "\n", `\t`, "\t", `\r`, "\r")

func unescape(text, quote string) string {
	if quote == "'" {
		return strings.ReplaceAll(text, "''", "'")
	}
	return unescaper.Replace(text)
}

// inlineValue reads a value that shares its line with others: a quoted string or one word.
func (s *scanner) inlineValue(start int) place {
	if quoted, ok := s.quotedValue(start); ok {
		return quoted
	}
	end := start
	for end < len(s.text) && strings.IndexByte(spaces+"\"'`&;,{}[]", s.text[end]) < 0 {
		if strings.HasPrefix(s.text[end:], "${") {
			end = max(end, closingBrace(s.text, end+2))
		}
		end++
	}
	return s.literal(s.trim(span(start, end), `\`))
}
