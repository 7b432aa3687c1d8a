// Package testseed makes property tests repeatable. Pass -rapid.seed=0 to try other inputs.
package testseed

import (
	"flag"
	"testing"

	_ "pgregory.net/rapid" // Registers the flags that are set here.
)

// Main runs a package's tests with a fixed seed, unless the command line gives another.
func Main(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}
