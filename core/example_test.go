package core_test

import (
	"fmt"

	"github.com/kubewhy/kubewhy/core"
)

func kubeconfigOf(name string) core.File {
	return core.File{Path: name + ".yaml", Role: "kubeconfig", Text: fmt.Sprintf(`current-context: %[1]s
clusters:
- {name: %[1]s, cluster: {server: "https://%[1]s.example"}}
users:
- {name: admin, user: {token: token-%[1]s}}
contexts:
- {name: %[1]s, context: {cluster: %[1]s, user: admin}}
`, name)}
}

// Both files call their user admin. The first wins, so its token goes to the other's cluster.
func ExampleEvaluate() {
	report, err := core.Evaluate(core.Scenario{
		Version: 1,
		Files:   []core.File{kubeconfigOf("east"), kubeconfigOf("west")},
		Flags:   map[string]string{"context": "west"},
	})
	if err != nil {
		panic(err)
	}
	kubectl := report.Clients[0]
	fmt.Println(kubectl.Server.Value, "from", kubectl.Server.Origin.Path, "line", kubectl.Server.Origin.Line)
	fmt.Println(kubectl.Token.Value, "from", kubectl.Token.Origin.Path, "line", kubectl.Token.Origin.Line)
	fmt.Println(report.Findings[1].Code, "-", report.Findings[1].Fix.Title)
	// Output:
	// https://west.example from west.yaml line 3
	// token-east from east.yaml line 5
	// crossed-credentials - Rename admin to admin-west
}

func ExampleMerge() {
	scenario := core.Scenario{
		Version: 1,
		Files:   []core.File{kubeconfigOf("east"), kubeconfigOf("west")},
		Flags:   map[string]string{"context": "west"},
	}
	merged, err := core.Merge(scenario, core.MergeOptions{Rename: true, Minify: true, Origins: true, Mask: true})
	if err != nil {
		panic(err)
	}
	fmt.Print(merged.Text)
	// Output:
	// apiVersion: v1
	// clusters:
	// - cluster:
	//     server: https://west.example  # west.yaml:3
	//   name: west  # west.yaml:3
	// contexts:
	// - context:
	//     cluster: west  # west.yaml:7
	//     user: admin-west  # west.yaml:7
	//   name: west  # west.yaml:7
	// current-context: west
	// kind: Config
	// users:
	// - name: admin-west  # west.yaml:5
	//   user:
	//     token: ••••••••  # west.yaml:5
}

func ExampleSubstitute() {
	scenario := core.Scenario{Version: 1, Files: []core.File{{Path: "app.yaml", Role: "template", Text: "replicas: ${N:-3}"}}}
	for _, engine := range []string{"gnu", "a8m"} {
		result, err := core.Substitute(scenario, core.SubstituteOptions{Engine: engine})
		if err != nil {
			panic(err)
		}
		fmt.Println(engine, "gives", result.Output)
	}
	// Output:
	// gnu gives replicas: ${N:-3}
	// a8m gives replicas: 3
}
