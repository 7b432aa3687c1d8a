package kubeconfig

import (
	"bytes"
	"encoding/base64"
	"strconv"
	"strings"

	sigsyaml "sigs.k8s.io/yaml"
)

const (
	dataKeyEnd = `-data":"`
	heldBack   = "kubewhyHeldBack"
	// Anything shorter might be a word that YAML has to quote, such as "null".
	longData = 64
)

// jsonToYAML is sigs.k8s.io/yaml's, but holds certificates and keys back from it and puts them in afterwards.
// They are most of a kubeconfig's bytes, and the emitter weighs each one. Long base64 that starts with
// a letter is neither a number nor a keyword and has no space to fold at, so it is always printed as it is.
func jsonToYAML(data []byte) (string, error) {
	var held []string
	if !bytes.Contains(data, []byte(heldBack)) {
		data, held = holdBackData(data)
	}
	printed, err := sigsyaml.JSONToYAML(data)
	if err != nil || len(held) == 0 {
		return string(printed), err
	}
	parts := strings.Split(string(printed), heldBack)
	for i, part := range parts[1:] {
		number, _, _ := strings.Cut(part, "\n")
		index, err := strconv.Atoi(number)
		if err != nil {
			return "", err
		}
		parts[i+1] = held[index] + part[len(number):]
	}
	return strings.Join(parts, ""), nil
}

func holdBackData(data []byte) (short []byte, held []string) {
	for {
		before, rest, found := bytes.Cut(data, []byte(dataKeyEnd))
		if short = append(short, before...); !found {
			return short, held
		}
		short, data = append(short, dataKeyEnd...), rest
		if value, _, _ := bytes.Cut(rest, []byte(`"`)); printsPlainly(value) {
			short = strconv.AppendInt(append(short, heldBack...), int64(len(held)), 10)
			held, data = append(held, string(value)), rest[len(value):]
		}
	}
}

func printsPlainly(value []byte) bool {
	if len(value) < longData || value[0] < 'A' {
		return false
	}
	_, err := base64.StdEncoding.AppendDecode(nil, value)
	return err == nil
}
