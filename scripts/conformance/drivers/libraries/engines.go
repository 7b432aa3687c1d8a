package main

import (
	"bufio"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	a8mlib "github.com/a8m/envsubst"
	drone "github.com/drone/envsubst"
	"github.com/drone/envsubst/parse"
	fluxlib "github.com/fluxcd/pkg/envsubst"
	"sigs.k8s.io/cluster-api/cmd/clusterctl/client/config"
	"sigs.k8s.io/cluster-api/cmd/clusterctl/client/yamlprocessor"
)

func a8m(template string, options []string) (string, error) {
	has := func(option string) bool { return slices.Contains(options, option) }
	return a8mlib.StringRestrictedNoDigit(template, has("no-unset"), has("no-empty"), has("no-digit"))
}

func clusterctl(template string, _ []string) (string, error) {
	settings, err := config.New(context.Background(), "")
	if err != nil {
		return "", err
	}
	output, err := yamlprocessor.NewSimpleProcessor().Process([]byte(template), settings.Variables().Get)
	return string(output), err
}

var spacedName = regexp.MustCompile(`\$\{\s*([A-Za-z0-9_$]+)\s*\}`)

// oldClusterctl makes the calls of clusterctl 0.3.11. Its caller hides the XDG folder, which that release did not know.
func oldClusterctl(template string, _ []string) (string, error) {
	settings, err := config.New(context.Background(), "")
	if err != nil {
		return "", err
	}
	template = spacedName.ReplaceAllString(template, "$${$1}")
	tree, err := parse.Parse(template)
	if err != nil {
		return "", err
	}
	optional := map[string]bool{}
	noteFirstUses(tree.Root, optional)
	for name, isOptional := range optional {
		if _, err := settings.Variables().Get(name); err != nil && !isOptional {
			return "", fmt.Errorf("value for variables [%s] is not set", name)
		}
	}
	return drone.Eval(template, func(name string) string {
		value, _ := settings.Variables().Get(name)
		return value
	})
}

func noteFirstUses(node parse.Node, optional map[string]bool) {
	switch node := node.(type) {
	case *parse.ListNode:
		for _, child := range node.Nodes {
			noteFirstUses(child, optional)
		}
	case *parse.FuncNode:
		if _, seen := optional[node.Param]; !seen {
			optional[node.Param] = len(node.Args) > 0
		}
	}
}

// flux is `flux envsubst` on the library that kubewhy follows, which is newer than the one in the released command.
func flux(template string, options []string) (string, error) {
	strict := slices.Contains(options, "--strict")
	var output strings.Builder
	for lines := bufio.NewScanner(strings.NewReader(template)); lines.Scan(); {
		line, err := fluxlib.EvalEnv(lines.Text(), strict)
		if err != nil {
			return "", err
		}
		output.WriteString(line + "\n")
	}
	return output.String(), nil
}
