// Package clusterctl follows where clusterctl gets a template's variables, and the template itself.
package clusterctl

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	yamlv2 "go.yaml.in/yaml/v2"
	"go.yaml.in/yaml/v3"

	"github.com/kubewhy/kubewhy/core/internal/memo"
	"github.com/kubewhy/kubewhy/core/internal/model"
	"github.com/kubewhy/kubewhy/core/internal/source"
	"github.com/kubewhy/kubewhy/core/internal/yamldoc"
)

// Release is a version of clusterctl.
type Release int

// The releases that kubewhy follows.
const (
	Current Release = iota // 1.14.2
	Legacy                 // 0.3.11
)

// Setting is one top-level key of the settings file.
type Setting struct {
	// Name is spelt as in the file.
	Name string
	Line int
	// Value is what a template gets, which for 1.30 is 1.3. Node has it as it was typed.
	Value string
	Node  *yaml.Node
}

type settings struct {
	// byKey is keyed in lower case.
	byKey map[string]Setting
	err   error
}

func home(w *source.World) string {
	if w.Windows() {
		return cmp.Or(w.Env.Get("USERPROFILE").Value, w.Home)
	}
	return cmp.Or(w.Env.Get("HOME").Value, w.Home)
}

// configHome is XDG_CONFIG_HOME when that is an absolute path, after a leading ~ or $HOME is expanded.
// Otherwise it is the system's usual folder.
func configHome(w *source.World) string {
	given := w.Env.Get("XDG_CONFIG_HOME").Value
	for _, prefix := range []string{"~", "$HOME", "%USERPROFILE%"} {
		if rest, found := strings.CutPrefix(given, prefix); found && w.Windows() == (prefix[0] == '%') {
			given = w.Join(home(w), rest)
		}
	}
	switch {
	case w.IsAbs(given):
		return given
	case w.Windows():
		return cmp.Or(w.Env.Get("LOCALAPPDATA").Value, w.Join(home(w), "AppData", "Local"))
	case w.OS == "darwin":
		return w.Join(home(w), "Library", "Application Support")
	}
	return w.Join(home(w), ".config")
}

// Folders are clusterctl's own folders, in the order in which it tries them. 0.3.11 knew only the last.
func Folders(w *source.World, release Release) []string {
	old := w.Join(home(w), ".cluster-api")
	if release == Legacy {
		return []string{old}
	}
	return []string{w.Join(configHome(w), "cluster-api"), old}
}

var extensions = []string{"json", "toml", "yaml", "yml", "properties", "props", "prop", "hcl", "tfvars", "dotenv", "env", "ini"}

// SettingsFile is the first file called clusterctl, by folder and then by extension. No other is read.
func SettingsFile(w *source.World, release Release) *source.File {
	for _, folder := range Folders(w, release) {
		for _, extension := range extensions {
			if file := w.File(w.Join(folder, "clusterctl."+extension)); file != nil {
				return file
			}
		}
	}
	return nil
}

type settingsKey struct {
	data, extension string
	release         Release
}

var parsedSettings = memo.New[settingsKey, settings](4 << 20)

func readSettings(file *source.File, release Release) settings {
	key := settingsKey{file.Data, file.Abs[strings.LastIndexByte(file.Abs, '.')+1:], release}
	return parsedSettings.Get(key, len(file.Data), func() settings {
		values, err := decode(key)
		if err != nil {
			return settings{err: err}
		}
		return settings{byKey: index(file.Text(), values)}
	})
}

// decode reads YAML 1.2, in which a repeated key is an error. 0.3.11 read YAML 1.1, in which
// yes and off are booleans and the last of two equal keys wins.
func decode(key settingsKey) (values map[string]any, err error) {
	unmarshal := yaml.Unmarshal
	switch {
	case key.extension == "json":
		unmarshal = json.Unmarshal
	case key.extension != "yaml" && key.extension != "yml":
		return nil, fmt.Errorf("kubewhy reads clusterctl's settings as YAML or JSON, and not as %s", key.extension)
	case key.release == Legacy:
		unmarshal = yamlv2.Unmarshal
	}
	if err := unmarshal([]byte(key.data), &values); err != nil {
		return nil, fmt.Errorf("While parsing config: %s", yamldoc.Unquoted(err))
	}
	return values, nil
}

// index ignores the case of keys. A key in lower case loses to any other spelling, and null is no value.
func index(text string, values map[string]any) map[string]Setting {
	byKey := map[string]Setting{}
	roots, _ := yamldoc.Parse(text) // Only the first document counts, and it has been decoded.
	if len(roots) == 0 {
		return byKey
	}
	for _, pair := range yamldoc.Pairs(roots[0]) {
		name, key := pair.Key.Value, strings.ToLower(pair.Key.Value)
		if _, taken := byKey[key]; values[name] != nil && (!taken || name != key) {
			byKey[key] = Setting{Name: name, Line: pair.Key.Line, Value: asString(values[name]), Node: pair.Value}
		}
	}
	return byKey
}

// asString prints a decoded value again. A list or a mapping counts as set, and empty.
func asString(value any) string {
	switch value := value.(type) {
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case []any, map[string]any, map[any]any:
		return ""
	}
	return fmt.Sprint(value)
}

// Failure is what stops clusterctl, and the place to mend it.
type Failure struct {
	Message string
	Origin  model.Origin
	// Unparsed means that the settings file cannot be read at all.
	Unparsed bool
}
