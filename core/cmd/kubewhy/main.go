// Kubewhy explains Kubernetes configuration.
package main

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/kubewhy/kubewhy/core"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "kubewhy:", err)
		os.Exit(2)
	}
}

func run() error {
	var scenario core.Scenario
	if err := json.NewDecoder(os.Stdin).Decode(&scenario); err != nil {
		return err
	}
	report, err := core.Evaluate(scenario)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(report)
}
