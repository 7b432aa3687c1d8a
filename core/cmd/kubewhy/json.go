package main

import (
	"bytes"
	"encoding/json"
	"io"
)

// Nobody reads more JSON than this by eye, and indenting it would take several times its size in memory.
const maxIndented = 8 << 20

func printJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(indenter{out})
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// indenter relies on an encoder writing each value in one piece.
type indenter struct{ out io.Writer }

func (i indenter) Write(compact []byte) (int, error) {
	var indented bytes.Buffer
	if len(compact) > maxIndented || json.Indent(&indented, compact, "", "  ") != nil {
		return i.out.Write(compact)
	}
	_, err := indented.WriteTo(i.out)
	return len(compact), err
}
