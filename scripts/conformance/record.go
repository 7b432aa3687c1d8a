package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"github.com/kubewhy/kubewhy/scripts/conformance/check"
	"github.com/kubewhy/kubewhy/scripts/conformance/contract"
)

// rawCase keeps whatever a case holds beside the real tools' answers, such as a guard or expected findings.
type rawCase struct {
	About    string                     `json:"about"`
	Scenario json.RawMessage            `json:"scenario"`
	Expect   map[string]json.RawMessage `json:"expect"`
}

// record turns a scenario's file into a case, or brings a case up to date.
func record(o options) error {
	file := rawCase{Expect: map[string]json.RawMessage{}}
	if err := readJSON(o.record, &file); err != nil {
		return err
	}
	if file.Scenario == nil {
		if err := readJSON(o.record, &file.Scenario); err != nil {
			return err
		}
	}
	if file.About = cmp.Or(o.about, file.About); file.About == "" {
		return errors.New("say what the case shows, with -about")
	}
	var scenario contract.Scenario
	if err := json.Unmarshal(file.Scenario, &scenario); err != nil {
		return fmt.Errorf("%s: %w", o.record, err)
	}
	var done result
	if err := distribute(o, []check.Job{{Name: o.record, Scenario: scenario, Tools: o.tools}}, func(r result) { done = r }); err != nil {
		return err
	}
	if done.Fault != "" {
		return errors.New(done.Fault)
	}
	var answers map[string]json.RawMessage
	data, err := json.Marshal(done.Real)
	if err := errors.Join(err, json.Unmarshal(data, &answers)); err != nil {
		return err
	}
	maps.Copy(file.Expect, answers)
	if !done.passed() {
		done.print()
	}
	return writeJSON(o.record, file)
}
