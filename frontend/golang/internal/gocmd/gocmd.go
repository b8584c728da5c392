// Package gocmd asks the go command about a build. It only ever runs `go env`
// and `go list`, with flags that keep them from compiling or editing anything.
package gocmd

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/build"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/surelint/surelint/internal/plan"
)

// Command runs go in one module or workspace.
type Command struct {
	// Binary is the go command, as [Find] gave it.
	Binary string
	Dir    string
	// WorkingDir is the base of the relative paths in GOFLAGS' -overlay.
	WorkingDir string
	// WorkFile is the go.work in use, or "".
	WorkFile string
	// Env is added to the process's environment.
	Env  []string
	Tags []string
	// Overlay is unsaved text by path.
	Overlay map[string]string
}

// WithoutModules is the setting for files that lie outside any module.
const WithoutModules = "GO111MODULE=off"

// SplitPlatform returns the environment settings and the build tags that select a platform.
func SplitPlatform(platform plan.Platform) (env, tags []string) {
	if platform == "" {
		return nil, nil
	}
	goos, goarch, tags := platform.Split()
	env = []string{"GOOS=" + goos, "GOARCH=" + goarch}
	if index := slices.Index(tags, plan.CgoTag); index >= 0 {
		env, tags = append(env, "CGO_ENABLED=1"), slices.Delete(tags, index, index+1)
	}
	return env, tags
}

// Find locates the go command, and rejects tags that could be parsed as flags.
func Find(tags []string) (string, error) {
	for _, tag := range tags {
		if err := plan.ValidateTag(tag); err != nil {
			return "", err
		}
	}
	binary, err := exec.LookPath("go")
	if err != nil {
		return "", errors.New("checking Go needs the go command, which is not on PATH")
	}
	return binary, nil
}

// Toolchain is the go command's configuration.
type Toolchain struct {
	GOVERSION, GOROOT, GOMODCACHE, GOCACHE, GOFLAGS string
	GOOS, GOARCH                                    string
	Cgo                                             bool
	BuildTags, ToolTags, ReleaseTags                []string
	// Replacements maps each path in GOFLAGS' -overlay to the file that has its content, or to "" if it is deleted.
	Replacements map[string]string
}

// Context returns the rules by which the toolchain chooses a package's files.
func (t *Toolchain) Context() build.Context {
	return build.Context{
		GOOS: t.GOOS, GOARCH: t.GOARCH, Compiler: "gc", CgoEnabled: t.Cgo,
		BuildTags: t.BuildTags, ToolTags: t.ToolTags, ReleaseTags: t.ReleaseTags,
	}
}

const contextTemplate = `{{with context}}{{.CgoEnabled}};{{join .BuildTags ","}};{{join .ToolTags ","}};{{join .ReleaseTags ","}}{{end}}`

// Toolchain asks for the configuration. It fails if go.mod or go.work is broken.
func (c *Command) Toolchain(ctx context.Context) (*Toolchain, error) {
	toolchain, err := c.Settings(ctx)
	if err != nil {
		return nil, err
	}
	toolchain.Replacements, err = c.readOverlay(toolchain)
	if err != nil {
		return nil, err
	}
	// The tags of GOFLAGS are in force here, and are joined to ours below.
	untagged := *c
	untagged.Tags = nil
	output, err := untagged.List(ctx, toolchain, "-e", "-f", contextTemplate, "--", "unsafe")
	if err != nil {
		return nil, err
	}
	parts := strings.Split(strings.TrimSpace(string(output)), ";")
	if len(parts) != 4 {
		return nil, fmt.Errorf("go list printed %q, which is not a build context", output)
	}
	list := func(text string) []string { return strings.FieldsFunc(text, func(r rune) bool { return r == ',' }) }
	toolchain.Cgo = parts[0] == "true"
	toolchain.BuildTags, toolchain.ToolTags, toolchain.ReleaseTags = append(list(parts[1]), c.Tags...), list(parts[2]), list(parts[3])
	return toolchain, nil
}

// Settings asks for the part of the configuration that `go env` knows.
func (c *Command) Settings(ctx context.Context) (*Toolchain, error) {
	output, err := c.run(ctx, nil, "env", "-json", "GOVERSION", "GOROOT", "GOMODCACHE", "GOCACHE", "GOFLAGS", "GOOS", "GOARCH")
	if err != nil {
		return nil, err
	}
	toolchain := new(Toolchain)
	if err := json.Unmarshal(output, toolchain); err != nil {
		return nil, fmt.Errorf("cannot read the output of go env: %w", err)
	}
	return toolchain, nil
}

// Package is a package as `go list` describes it.
type Package struct {
	ImportPath, Name, Dir string
	Standard              bool
	Module                *Module
	GoFiles, CgoFiles     []string
	// Imports are resolved. ImportMap has those whose written path differs.
	Imports   []string
	ImportMap map[string]string
	Error     *struct{ Err string }
}

// Module is a module as `go list` describes it.
type Module struct {
	Path, Version, Dir, GoMod, GoVersion string
	Main                                 bool
}

const packageFields = "-json=ImportPath,Name,Dir,Standard,Module,GoFiles,CgoFiles,Imports,ImportMap,Error"

// Packages lists directories and import paths, with all that they import.
func (c *Command) Packages(ctx context.Context, toolchain *Toolchain, patterns []string) ([]*Package, error) {
	limit := 500_000
	if runtime.GOOS == "windows" {
		limit = 24_000
	}
	var packages []*Package
	for len(patterns) > 0 {
		count := 0
		for length := 0; count < len(patterns) && length < limit; count++ {
			length += len(patterns[count]) + 9
		}
		output, err := c.List(ctx, toolchain, append([]string{"-e", "-deps", packageFields, "--"}, patterns[:count]...)...)
		if err != nil {
			return nil, err
		}
		for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
			pkg := new(Package)
			if err := decoder.Decode(pkg); err != nil {
				return nil, fmt.Errorf("cannot read the output of go list: %w", err)
			}
			packages = append(packages, pkg)
		}
		patterns = patterns[count:]
	}
	return packages, nil
}

// List runs `go list`.
func (c *Command) List(ctx context.Context, toolchain *Toolchain, args ...string) ([]byte, error) {
	flags := []string{"list", "-pgo=off"}
	if len(c.Tags) > 0 {
		flags = append(flags, "-tags="+strings.Join(toolchain.BuildTags, ","))
	}
	env := []string{"GOFLAGS=" + c.sanitizeGOFLAGS(toolchain.GOFLAGS)}
	if len(c.Overlay)+len(toolchain.Replacements) > 0 || c.WorkFile != "" {
		dir, err := os.MkdirTemp("", "surelint-list")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
		overlay, err := c.writeOverlay(dir, toolchain.Replacements)
		if err != nil {
			return nil, err
		}
		flags = append(flags, "-overlay="+overlay)
		if c.WorkFile != "" {
			workFile, err := c.copyWorkFile(dir, toolchain)
			if err != nil {
				return nil, err
			}
			env = append(env, "GOWORK="+workFile)
		}
	}
	if isEmptyCache(toolchain.GOCACHE) {
		// On a fresh machine, indexing every module takes twice as long as the listing.
		env = append(env, "GODEBUG="+strings.TrimPrefix(os.Getenv("GODEBUG")+",goindex=0", ","))
	}
	return c.run(ctx, env, slices.Concat(flags, args)...)
}

// isEmptyCache samples a few of the 256 directories of Go's build cache.
func isEmptyCache(dir string) bool {
	for _, shard := range []string{"00", "55", "aa", "ff"} {
		if directory, err := os.Open(filepath.Join(dir, shard)); err == nil {
			names, _ := directory.Readdirnames(1) // An empty directory gives io.EOF.
			if directory.Close() == nil && len(names) > 0 {
				return false
			}
		}
	}
	return true
}

func (c *Command) run(ctx context.Context, env []string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, c.Binary, args...)
	cmd.Dir, cmd.SysProcAttr = c.Dir, childAttributes
	// The command is short-lived, and would spend a third of its time in garbage
	// collection.
	cmd.Env = slices.Concat(cmd.Environ(), []string{"GOGC=800"}, c.Env, env)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err == nil || ctx.Err() != nil {
		return output, ctx.Err()
	}
	var lines []string
	for line := range strings.Lines(stderr.String()) {
		if !strings.HasPrefix(line, "go: downloading ") {
			lines = append(lines, strings.TrimPrefix(line, "go: "))
		}
	}
	if len(lines) == 0 {
		return nil, fmt.Errorf("go %s failed: %w", args[0], err)
	}
	return nil, errors.New(JoinLines(strings.Join(lines, "")))
}

// JoinLines joins the lines of a go command message, and truncates a long one.
func JoinLines(message string) string {
	const maxWords = 100
	words := strings.Fields(message)
	if len(words) > maxWords {
		words = append(words[:maxWords], "...")
	}
	return strings.Join(words, " ")
}
