package dialect

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)$`) })
}

// The forms of YAML 1.1, in which 0123 is octal, 12:30 counts in sixties, and 1e5 is a string.
var (
	pythonInteger = lazyPattern(`[-+]?(?:0b[01_]+|0[0-7_]*|0x[0-9a-fA-F_]+|[1-9][0-9_]*(?::[0-5]?\d)*)`)
	pythonFloat   = lazyPattern(`(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?|[-+]?\d[\d_]*(?::[0-5]?\d)+\.[\d_]*|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)`)
	pythonDate    = lazyPattern(`\d{4}-\d\d-\d\d|\d{4}-\d\d?-\d\d?(?:[Tt]|[ \t]+)\d\d?:\d\d:\d\d(?:\.\d*)?(?:[ \t]*(?:Z|[-+]\d\d?(?::\d\d)?))?`)
)

// maxNumberLength keeps arithmetic quick. Python itself refuses to print a much longer number.
const maxNumberLength = 4000

func (pythonRules) scalar(node *yaml.Node, into *Value) *Error {
	text := node.Value
	into.set(String, text, text != "")
	if !isTyped(node) {
		return nil
	}
	switch text {
	case "", "~", "null", "Null", "NULL":
		into.set(Null, "", false)
	case "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON":
		into.setNumber(1, "True")
		into.kind = Bool
	case "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF":
		into.setNumber(0, "False")
		into.kind = Bool
	case "=", "<<":
		return noConstructor(node)
	}
	switch digits := strings.ReplaceAll(text, "_", ""); {
	case !startsLikeNumber(text) || len(text) > maxNumberLength:
	case pythonInteger().MatchString(text):
		integer := parseInteger(digits)
		number, _ := integer.Float64()
		into.setNumber(number, integer.String())
		into.name.text = integer.String()
	case pythonFloat().MatchString(text):
		number, err := strconv.ParseFloat(digits, 64)
		if into.setNumber(number, strconv.FormatFloat(number, 'f', -1, 64)); err != nil {
			into.set(Number, text, true)
		} else if !strings.Contains(into.text, ".") {
			into.name.text, into.text = into.text, into.text+".0"
		}
	case pythonDate().MatchString(text):
		into.set(Other, text, true)
	}
	return nil
}

func parseInteger(digits string) *big.Int {
	total := new(big.Int)
	for part := range strings.SplitSeq(strings.TrimLeft(digits, "+-"), ":") {
		base := 0
		if strings.Contains(digits, ":") {
			base = 10
		}
		if value, isNumber := new(big.Int).SetString(part, base); isNumber {
			total.Add(total.Mul(total, big.NewInt(60)), value)
		}
	}
	if digits[0] == '-' {
		total.Neg(total)
	}
	return total
}
