package subst

import "fmt"

const (
	// MaxOutput is the most bytes that an engine may print.
	MaxOutput = 64 << 20
	// MaxNesting is how deep expressions may lie within each other.
	MaxNesting = 100
	// MaxSpans is the most spans in a result.
	MaxSpans = 20_000
	// MaxExplained is how many of a template's expressions count towards uses and differences.
	MaxExplained = 250_000
	// MaxDifferences is the most rows in a table of differences.
	MaxDifferences = 200

	// maxListed is the most warnings, names or errors that one result lists.
	maxListed = 100
)

var errOutputLimit = refusal(fmt.Sprintf("the output would be larger than %d MiB", MaxOutput>>20))

// refusal is a limit of kubewhy's own, where the real tool would go on.
func refusal(reason string) *failure {
	return &failure{stage: refusing, message: "kubewhy stops here: " + reason}
}
