package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubewhy/kubewhy/core/internal/subst"
)

// EngineSet has a bit for each engine, in their order.
type EngineSet uint32

var engines = subst.Engines()

// Only is the set of one engine.
func Only(engine *subst.Engine) EngineSet { return 1 << slices.Index(engines, engine) }

// Has reports whether an engine is in the set.
func (s EngineSet) Has(engine *subst.Engine) bool { return s&Only(engine) != 0 }

// Engines lists the set.
func (s EngineSet) Engines() []*subst.Engine {
	return slices.DeleteFunc(slices.Clone(engines), func(engine *subst.Engine) bool { return !s.Has(engine) })
}

// Use is one mention of a variable, with what the engines make of it.
type Use struct {
	subst.Use
	// Dollar is the offset of its own dollar sign, which for a nested one lies within Range.
	Dollar int
	// ReadBy take it for a variable, and UnsetIn find no value and no default.
	ReadBy, UnsetIn EngineSet
	// Owner names the other program that it seems to be meant for, if any.
	Owner Owner
}

func mergeUses(text string, runs []*subst.Run) []Use {
	type key struct {
		dollar int
		name   string
	}
	var uses []Use
	index := map[key]int{}
	for i, run := range runs {
		next := 0
		for use := range run.Uses() {
			if isMisread(use.Name) {
				continue
			}
			// Engines mostly agree, so the use after the last one is tried before the index.
			at := key{dollarOf(text, use), use.Name}
			if next >= len(uses) || (key{uses[next].Dollar, uses[next].Name}) != at {
				var found bool
				if next, found = index[at]; !found {
					next, index[at] = len(uses), len(uses)
					uses = append(uses, Use{Use: use, Dollar: at.dollar})
				}
			}
			uses[next].merge(use, 1<<i)
			next++
		}
	}
	slices.SortStableFunc(uses, func(a, b Use) int { return cmp.Compare(a.Dollar, b.Dollar) })
	findOwners(text, uses, runs)
	return uses
}

// isMisread holds for what a8m takes for a name in syntax that it does not know, such as the #A of ${#A}.
func isMisread(name string) bool {
	return name == "" || len(name) > 1 && !IsShellName("x"+name)
}

func (u *Use) merge(use subst.Use, engine EngineSet) {
	u.ReadBy |= engine
	if use.Unset {
		u.UnsetIn |= engine
	}
	u.Required = u.Required || use.Required
	if use.HasDefault && !u.HasDefault {
		u.Default, u.HasDefault = use.Default, true
	}
}

func dollarOf(text string, use subst.Use) int {
	const longest = 1 << 10
	if use.Nested {
		inner := text[use.Range.Start+1 : min(use.Range.End, use.Range.Start+longest)]
		for _, opening := range []string{"${", "$"} {
			if at := strings.Index(inner, opening+use.Name); at >= 0 {
				return use.Range.Start + 1 + at
			}
		}
	}
	return use.Range.Start
}

// Expression is the text of the outermost expression around a use.
func (e *Expansion) Expression(use Use) string { return e.Text[use.Range.Start:use.Range.End] }

// IDs are the ids of the set's engines.
func (s EngineSet) IDs() []string {
	var ids []string
	for _, engine := range s.Engines() {
		ids = append(ids, engine.ID)
	}
	return ids
}

// ClusterctlEngines are the engines that stand for clusterctl.
func ClusterctlEngines() EngineSet {
	var set EngineSet
	for _, engine := range engines {
		if engine.Clusterctl {
			set |= Only(engine)
		}
	}
	return set
}

// RunOf returns one engine's run.
func (e *Expansion) RunOf(engine *subst.Engine) *subst.Run {
	return e.Runs[slices.Index(engines, engine)]
}

// Spelling is a use without any default or operator, whose text may be secret: $host or ${1}.
func (e *Expansion) Spelling(use Use) string {
	if isBare(e.Text, use) {
		return "$" + use.Name
	}
	return "${" + use.Name + "}"
}

// ReplaceName renames a variable within an expression.
func ReplaceName(expression, name, replacement string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(expression, name)
		if out.WriteString(before); !found {
			return out.String()
		}
		if opening := strings.TrimRight(before, "{# "); strings.HasSuffix(opening, "$") && (after == "" || !isNameByte(after[0])) {
			out.WriteString(replacement)
		} else {
			out.WriteString(name)
		}
		expression = after
	}
}
