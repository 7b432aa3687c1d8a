package core

import "github.com/kubewhy/kubewhy/core/internal/share"

// Open reads a scenario from a link, from a link's fragment, or from its JSON.
//
// The error says when a link is cut short, too large or of a newer version, and at which line JSON is malformed.
func Open(text string) (Scenario, error) { return share.Open(text) }
