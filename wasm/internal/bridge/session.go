// Package bridge answers the page's requests: JSON in, JSON out.
// File texts are handed over apart from the JSON and kept, so that an edit moves only the file that changed.
package bridge

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/kubewhy/kubewhy/core"
)

// Session holds the file texts that requests refer to.
type Session struct {
	texts map[int]string
	reply bytes.Buffer
}

// NewSession returns a session without texts.
func NewSession() *Session { return &Session{texts: map[int]string{}} }

// Put keeps a text under a number above zero.
func (s *Session) Put(id int, text string) { s.texts[id] = text }

// Drop forgets a text.
func (s *Session) Drop(id int) { delete(s.texts, id) }

type request struct {
	Method   string        `json:"method"`
	Scenario core.Scenario `json:"scenario"`
	// Texts has, for each of the scenario's files, the number of its content. Zero means that it has none.
	Texts   []int           `json:"texts"`
	Options json.RawMessage `json:"options"`
}

type reply struct {
	Result any    `json:"result,omitempty"`
	Error  string `json:"error,omitempty"`
}

// Call answers one request. The reply is valid until the next call.
func (s *Session) Call(text []byte) []byte {
	result, err := s.run(text)
	if err == nil {
		err = s.encode(reply{Result: result})
	}
	if err != nil {
		_ = s.encode(reply{Error: err.Error()}) // A string always encodes.
	}
	return s.reply.Bytes()
}

func (s *Session) run(text []byte) (any, error) {
	var r request
	if err := json.Unmarshal(text, &r); err != nil {
		return nil, fmt.Errorf("this is not a scenario: %w", err)
	}
	method, known := methods[r.Method]
	if !known {
		return nil, fmt.Errorf("the engine has no method %q", r.Method)
	}
	for i, id := range r.Texts {
		if id == 0 {
			continue
		}
		content, kept := s.texts[id]
		if !kept || i >= len(r.Scenario.Files) {
			return nil, fmt.Errorf("the engine has no text %d for file %d", id, i+1)
		}
		r.Scenario.Files[i].Text = content
	}
	return method(r.Scenario, r.Options)
}

func (s *Session) encode(r reply) error {
	s.reply.Reset()
	encoder := json.NewEncoder(&s.reply)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r)
}
