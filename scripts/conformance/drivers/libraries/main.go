// Command libraries runs one of the tools that come as a Go library, as its own command would.
//
//	libraries connect-CLIENT KUBECONFIG CONTEXT
//	libraries ENGINE [OPTION...] < TEMPLATE
//	libraries lookup PROVIDER:VERSION FLAVOR
package main

import (
	"fmt"
	"io"
	"os"
)

var commands = map[string]func(args []string) (string, error){
	"connect-clusterctl":       connectClusterctl,
	"connect-clusterctl-0.3.5": connectOldClusterctl,
	"lookup":                   lookup,
	"a8m":                      filter(a8m),
	"clusterctl":               filter(clusterctl),
	"clusterctl-0.3.11":        filter(oldClusterctl),
	"flux":                     filter(flux),
}

func filter(engine func(template string, options []string) (string, error)) func([]string) (string, error) {
	return func(options []string) (string, error) {
		template, err := io.ReadAll(os.Stdin)
		if err != nil {
			return "", err
		}
		return engine(string(template), options)
	}
}

func main() {
	output, err := commands[os.Args[1]](os.Args[2:])
	fmt.Print(output)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
