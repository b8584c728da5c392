package graph

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/surelint/surelint/frontend/golang/internal/gocmd"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// workspace is the requested files that one run of the go command can list.
type workspace struct {
	// dir is where go runs, with env added to its environment.
	dir string
	env []string
	// manifest is the go.work or go.mod, and empty outside any module.
	manifest string
	// workFile is the go command's path for manifest, if that is a go.work.
	workFile     string
	localModules []localModule
	// modules are the directories of the main modules, and replaced those of
	// their local replacements.
	modules, replaced []string
	files             []string
}

func (w *workspace) id() string { return w.manifest + "\x00" + w.dir }

func findWorkspaces(t *tree, request plan.Request) []*workspace {
	var workspaces []*workspace
	byRoot := map[string]*workspace{}
	for _, path := range request.Files {
		root := t.moduleRoot(filepath.Dir(path))
		if byRoot[root] == nil {
			w := findWorkspace(t, root, request.Dir)
			if i := slices.IndexFunc(workspaces, func(other *workspace) bool { return other.manifest == w.manifest }); i >= 0 {
				w = workspaces[i]
			} else {
				workspaces = append(workspaces, w)
				w.readModules(t)
			}
			byRoot[root] = w
		}
		byRoot[root].files = append(byRoot[root].files, path)
	}
	return workspaces
}

// findWorkspace returns the workspace that a module is built in. A module that
// the go.work above it does not use is built alone.
func findWorkspace(t *tree, root, workingDir string) *workspace {
	if root == "" {
		return &workspace{dir: workingDir, env: []string{gocmd.WithoutModules, "GOWORK=off"}}
	}
	singleModule := &workspace{dir: findExistingDir(root), env: []string{"GOWORK=off"}, manifest: filepath.Join(root, "go.mod"), modules: []string{root}}
	singleModule.localModules = []localModule{{dir: root, goDir: root}}
	manifest := findGoWork(t, root)
	if manifest == "" {
		return singleModule
	}
	w := &workspace{dir: findExistingDir(filepath.Dir(manifest)), env: []string{"GOWORK=" + manifest}, manifest: resolveParent(manifest), workFile: manifest}
	text, readErr := t.snapshot.Read(w.manifest)
	work, err := modfile.ParseWork(manifest, []byte(text), nil)
	if readErr != nil || err != nil {
		return w // The go command reports the error.
	}
	for _, use := range work.Use {
		w.modules = append(w.modules, w.addLocalModule("", manifest, use.Path))
	}
	if !slices.Contains(w.modules, root) {
		return singleModule
	}
	w.addReplaced(manifest, work.Replace)
	return w
}

func findGoWork(t *tree, dir string) string {
	switch setting := os.Getenv("GOWORK"); setting {
	case "off":
		return ""
	case "", "auto":
	default:
		return setting
	}
	for ; !t.isFile(filepath.Join(dir, "go.work")); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
	return filepath.Join(dir, "go.work")
}

// findExistingDir returns dir, or its nearest ancestor if it is only in the overlay.
func findExistingDir(dir string) string {
	for !source.Exists(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	return dir
}

// readModules records the main modules' paths and their local replacements.
func (w *workspace) readModules(t *tree) {
	for i, root := range w.modules {
		text, _ := t.snapshot.Read(filepath.Join(root, "go.mod")) // The go command reports the error.
		w.localModules[i].path = modfile.ModulePath([]byte(text))
		if strings.Contains(text, "=>") {
			manifest := filepath.Join(w.localModules[i].goDir, "go.mod")
			if module, err := modfile.Parse(manifest, []byte(text), nil); err == nil {
				w.addReplaced(manifest, module.Replace)
			}
		}
	}
}

func (w *workspace) addReplaced(manifest string, replacements []*modfile.Replace) {
	for _, replacement := range replacements {
		if replacement.New.Version == "" {
			w.replaced = append(w.replaced, w.addLocalModule(replacement.Old.Path, manifest, replacement.New.Path))
		}
	}
}

// addLocalModule records the module that manifest locates at dir, and returns its real directory.
func (w *workspace) addLocalModule(modulePath, manifest, dir string) string {
	goDir := gocmd.ResolvePath(filepath.Dir(manifest), dir)
	module := localModule{path: modulePath, dir: resolveSymlinks(goDir), goDir: goDir}
	w.localModules = append(w.localModules, module)
	return module.dir
}

func (w *workspace) vendorDir() string { return filepath.Join(filepath.Dir(w.manifest), "vendor") }

// manifests are the files that decide where import paths lead. Some may not exist.
func (w *workspace) manifests() []string {
	if w.manifest == "" {
		return nil
	}
	paths := []string{w.manifest, w.manifest + ".sum", filepath.Join(w.vendorDir(), "modules.txt")}
	for _, root := range slices.Concat(w.modules, w.replaced) {
		paths = append(paths, filepath.Join(root, "go.mod"), filepath.Join(root, "go.sum"))
	}
	return paths
}

// overlay returns the unsaved files that the go command must see: manifests,
// and Go files that may be the first in their directory.
func (w *workspace) overlay(snapshot *source.Snapshot) map[string]string {
	overlay := map[string]string{}
	for path, text := range snapshot.Overlay() {
		// The go command never finishes reading a root directory that has an overlay file.
		if dir := filepath.Dir(path); dir == filepath.Dir(dir) {
			continue
		}
		if strings.HasSuffix(path, ".go") && !source.Exists(path) || !strings.HasSuffix(path, ".go") && slices.Contains(w.manifests(), path) {
			overlay[w.toGoPath(path)] = text
		}
	}
	return overlay
}

// newLoadError returns an error in the manifest, at the line that message
// names, if any.
func (w *workspace) newLoadError(message string) plan.LoadError {
	if w.manifest == "" {
		return plan.LoadError{Path: w.files[0], Message: message, Files: w.files}
	}
	loadError := plan.LoadError{Path: w.manifest, Message: w.trimRoot(message), Files: w.files}
	for word := range strings.FieldsSeq(loadError.Message) {
		if rest, ok := strings.CutPrefix(word, filepath.Base(w.manifest)+":"); ok && loadError.Line == 0 {
			line, _, _ := strings.Cut(rest, ":")
			loadError.Line, _ = strconv.Atoi(line) // Zero means unknown.
		}
	}
	return loadError
}

// trimRoot makes the paths in message relative, so that it does not depend on
// the checkout's location.
func (w *workspace) trimRoot(message string) string {
	if w.dir == filepath.Dir(w.dir) {
		return message
	}
	return strings.NewReplacer(w.dir+string(filepath.Separator), "", w.dir, ".").Replace(message)
}
