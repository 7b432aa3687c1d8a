package subst

import (
	"strings"

	"github.com/drone/envsubst"
)

var oldClusterctl = &Engine{
	ID: "clusterctl-0.3.11", Label: "clusterctl 0.3.11", Version: "0.3.11", Legacy: true, Clusterctl: true,
	expand: expandOldClusterctl, escape: strings.NewReplacer("$", "$$", `\`, `\\`).Replace,
}

// clusterctl 0.3.11 has today's checks around version 1 of drone/envsubst,
// which rewrites \\ and \/ outside expressions too.
func expandOldClusterctl(w *writer) {
	library := lenient(envsubst.Eval)
	library.backslashes = true
	expandClusterctl(w, library)
}
