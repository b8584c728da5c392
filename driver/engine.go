package driver

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/semaphore"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/analyze"
	"github.com/surelint/surelint/driver/internal/cache"
	"github.com/surelint/surelint/driver/internal/config"
	"github.com/surelint/surelint/driver/internal/discovery"
	"github.com/surelint/surelint/driver/internal/ruleset"
	"github.com/surelint/surelint/driver/internal/unitcheck"
	"github.com/surelint/surelint/driver/internal/workdir"
	"github.com/surelint/surelint/frontend/glyph"
	"github.com/surelint/surelint/frontend/golang"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// Engine checks and fixes. It caches results between calls, and sees every
// change made between them. Calls may come from any goroutine and run one at a time.
type Engine struct {
	options   Options
	dir       workdir.Dir
	configs   *config.Cache
	frontends map[ir.Language]plan.Frontend
	platforms []plan.Platform
	// store is nil when nothing is cached on disk.
	store *cache.Store

	// lock serializes calls. It is a channel so that the wait can be canceled. It guards the frontends'
	// state and the fields below.
	lock      *semaphore.Weighted
	results   *analyze.ResultCache
	flags     analyze.FlagSetter
	baselines map[string]parsedBaseline
}

var languages = [...]ir.Language{ir.Glyph, ir.Go}

// New returns an error if two analyzers have the same code or name.
func New(options Options) (*Engine, error) {
	rules, err := ruleset.New(slices.Concat(unitcheck.DriverRules(), options.Analyzers), options.Suites)
	if err != nil {
		return nil, err
	}
	dir, err := workdir.New(options.Dir)
	if err != nil {
		return nil, err
	}
	platforms, err := parsePlatforms(options.Platforms)
	if err != nil {
		return nil, err
	}
	e := &Engine{
		options: options, dir: dir, lock: semaphore.NewWeighted(1), platforms: platforms, baselines: map[string]parsedBaseline{},
		configs:   &config.Cache{Rules: rules, Flags: config.Flags{Select: options.Select, Ignore: options.Ignore}, Display: dir.Relative},
		frontends: map[ir.Language]plan.Frontend{ir.Glyph: glyph.New(), ir.Go: golang.New()},
	}
	if options.Config != "" {
		e.configs.Explicit = dir.Resolve(options.Config)
	}
	if !options.NoCache {
		e.store = cache.Open()
	}
	return e, nil
}

// Dir is the working directory, absolute and with symbolic links resolved.
func (e *Engine) Dir() string { return string(e.dir) }

// Resolve returns the absolute path by which the engine knows a file.
func (e *Engine) Resolve(path string) string { return e.dir.Resolve(path) }

// Relative converts an absolute path to the form that diagnostics use.
func (e *Engine) Relative(path string) string { return e.dir.Relative(path) }

// session is the input of one call: the requested files and their settings.
type session struct {
	snapshot *source.Snapshot
	configs  *config.Finder
	files    *discovery.Files
	// skipped is [FixRequest.Skip].
	skipped []diagnostic.Diagnostic
}

// maxAttempts limits how often a call restarts because a file was saved during it.
const maxAttempts = 3

// runSession discovers the requested files and calls work with a consistent snapshot of them.
func (e *Engine) runSession(ctx context.Context, request Request, work func(*session) error) error {
	if err := e.lock.Acquire(ctx, 1); err != nil {
		return err
	}
	defer e.lock.Release(1)
	if e.results == nil {
		e.results = analyze.LoadResultCache(e.store, e.dir)
	}
	for attempt := 1; ; attempt++ {
		s, err := e.discover(ctx, request)
		if err != nil {
			return err
		}
		err = work(s)
		for language := range s.files.ByLanguage {
			e.frontends[language].Flush()
		}
		changedFile := s.snapshot.Changed()
		if changedFile == "" {
			// An editor sends an overlay on every keystroke, which is too often to write the cache.
			e.results.Commit(len(request.Overlay) == 0)
			return cmp.Or(ctx.Err(), err)
		}
		e.results.RollBack()
		if attempt == maxAttempts {
			return fmt.Errorf("%s keeps changing while it is being checked", e.dir.Relative(changedFile))
		}
	}
}

func (e *Engine) discover(ctx context.Context, request Request) (*session, error) {
	overlay := make(map[string]string, len(request.Overlay))
	for path, text := range request.Overlay {
		overlay[e.dir.Resolve(path)] = text
	}
	snapshot := source.NewSnapshot(overlay)
	configs := e.configs.Finder(snapshot)
	files, err := discovery.Discover(ctx, discovery.Request{
		Dir: e.dir, Paths: request.Paths, Snapshot: snapshot, Configs: configs, RestrictToDir: e.options.RestrictToDir,
	})
	if err != nil {
		return nil, err
	}
	return &session{snapshot: snapshot, configs: configs, files: files}, validateSelectors(slices.Concat(e.options.Select, e.options.Ignore), files.Profiles)
}

// validateSelectors accepts a selector that any profile knows, since each rules.toml may define its own codes.
func validateSelectors(selectors []string, profiles []*config.Profile) error {
	for _, selector := range selectors {
		var err error
		for _, profile := range profiles {
			err = profile.CheckSelector(selector)
			if err == nil {
				break
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
