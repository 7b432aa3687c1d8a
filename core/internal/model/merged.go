package model

// Merged is the kubeconfig that kubectl builds from its files.
type Merged struct {
	// Document is what `kubectl config view --raw` prints. Broken files are left out, and named in Error.
	Document
	Error string `json:"error,omitempty"`
	// Entries are the clusters, contexts and users that won, each with those that it beat.
	Entries []Entry `json:"entries,omitempty"`
	// UseContextWrites is the file to which `kubectl config use-context` and new entries go.
	UseContextWrites string `json:"useContextWrites,omitempty"`
	// SetContextWrites is the file to which `kubectl config set-context --current` goes.
	SetContextWrites string `json:"setContextWrites,omitempty"`
}

// Document is a printed kubeconfig.
type Document struct {
	Text string `json:"text"`
	// Lines has the origin of each line of Text. A line that no file gave has an empty one.
	Lines []Origin `json:"lines,omitempty"`
	// Secrets are the parts of Text that Mask hides, in order.
	Secrets []Range `json:"secrets,omitempty"`
}

// Entry is a named cluster, context or user.
type Entry struct {
	// Kind is "cluster", "context" or "user".
	Kind   string  `json:"kind"`
	Name   string  `json:"name"`
	Origin Origin  `json:"origin"`
	Losers []Loser `json:"losers,omitempty"`
}

// Loser is a later definition of an entry's name.
type Loser struct {
	// Origin is the line of its name.
	Origin    Origin `json:"origin"`
	StartLine int    `json:"startLine"`
	EndLine   int    `json:"endLine"`
	// Differences is empty for an identical copy.
	Differences []FieldDifference `json:"differences,omitempty"`
}

// FieldDifference is a field on which two entries disagree. An origin is empty where the field is absent.
type FieldDifference struct {
	Field  string `json:"field"`
	Winner Origin `json:"winner,omitzero"`
	Loser  Origin `json:"loser,omitzero"`
}

// MergeOptions picks the form of a merged kubeconfig.
type MergeOptions struct {
	// Minify keeps only the chosen context with its cluster and user.
	Minify bool `json:"minify,omitempty"`
	// Origins adds each value's file and line as a comment.
	Origins bool `json:"origins,omitempty"`
	// Absolute resolves relative paths, so that the result works wherever it is saved.
	Absolute bool `json:"absolute,omitempty"`
	// Rename gives colliding entries new names, so that none is lost. It implies Absolute.
	Rename bool `json:"rename,omitempty"`
	// Mask hides secrets.
	Mask bool `json:"mask,omitempty"`
	// TextOnly saves the work of finding Lines and Secrets, unless Origins or Mask needs it.
	TextOnly bool `json:"textOnly,omitempty"`
}

// MergeResult is a merged kubeconfig in one form.
type MergeResult struct {
	Document
	Renamed []Renamed `json:"renamed,omitempty"`
	// Lost counts the entries that are left out although they differ from the one that won their name.
	Lost int `json:"lost,omitempty"`
}

// Renamed is an entry that got a new name so as not to be lost.
type Renamed struct {
	Kind   string `json:"kind"`
	From   string `json:"from"`
	To     string `json:"to"`
	Origin Origin `json:"origin"`
}
