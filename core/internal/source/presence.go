package source

// IsAbsent reports whether a file is known not to exist: it is in the scenario, and disabled.
// A certificate, key or token file that is neither present nor absent is assumed to exist.
func (w *World) IsAbsent(path string) bool {
	if w.OnMiss != nil && w.byKey[w.Key(path)] == nil {
		w.OnMiss(w.Abs(path), true)
	}
	return w.absent[w.Key(path)]
}

// IsFolder reports whether a path is the home or working folder, or one that holds a file of the scenario.
func (w *World) IsFolder(path string) bool { return w.folders()[w.Key(path)] }

func (w *World) findFolders() map[string]bool {
	folders := map[string]bool{}
	addWithParents := func(folder string) {
		for folder = w.Key(folder); !folders[folder]; folder = w.Dir(folder) {
			folders[folder] = true
		}
	}
	addWithParents(w.Home)
	addWithParents(w.Cwd)
	for _, file := range w.Files {
		addWithParents(w.Dir(file.Abs))
	}
	return folders
}
