package mcp

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/catalog"
	"github.com/surelint/surelint/driver/cli/internal/report"
	"github.com/surelint/surelint/driver/diagnostic"
)

const (
	defaultLimit       = 50
	defaultRenameLimit = 5
	maxDiffBytes       = 64 << 10
)

// scopeInput selects the files that a tool processes.
type scopeInput struct {
	Paths   []string          `json:"paths,omitempty" jsonschema:"files or directories, relative to the root; by default the whole root"`
	Unsaved map[string]string `json:"unsaved,omitempty" jsonschema:"text to use instead of what is on disk, by file path; the file need not exist"`
}

func (s scopeInput) toRequest() driver.Request {
	return driver.Request{Paths: s.Paths, Overlay: s.Unsaved}
}

// limitInput limits the length of the lists in a result.
type limitInput struct {
	Limit uint32 `json:"limit,omitempty" jsonschema:"the most entries to return; by default 50"`
}

func (b limitInput) getLimit() int {
	if b.Limit == 0 {
		return defaultLimit
	}
	return int(b.Limit)
}

// truncation describes what a result omits. Truncated is null when the result
// is complete.
type truncation struct {
	Truncated diagnostic.Text `json:"truncated"`
}

func describeTruncation(omitted int, noun string) truncation {
	if omitted == 0 {
		return truncation{}
	}
	return truncation{diagnostic.Text(fmt.Sprintf("%d more %s are not shown; raise limit or pass fewer paths", omitted, noun))}
}

type fixInput struct {
	scopeInput
	limitInput
	Write  bool     `json:"write,omitempty" jsonschema:"replace the files on disk instead of returning a diff"`
	Accept []string `json:"accept,omitempty" jsonschema:"ids of guesses from check to apply as well"`
	Rename []string `json:"rename,omitempty" jsonschema:"each OLD=NEW, where OLD is module::name, module::Type.member or an import path; rewrites the uses of OLD that no longer resolve, and applies no other fix"`
}

type fixOutput struct {
	report.FixReport
	truncation
	isRename bool
}

func (o *fixOutput) isCompact() bool { return o.isRename }

func (s *server) fix(ctx context.Context, input fixInput) (*fixOutput, error) {
	if input.Write && len(input.Unsaved) > 0 {
		return nil, errors.New("unsaved text is never written; save it first, or omit write to get a diff")
	}
	request := driver.FixRequest{Request: input.toRequest(), Renames: input.Rename}
	for _, ids := range input.Accept {
		// The id of a group's fix can be a list.
		request.Accept = append(request.Accept, strings.Split(ids, ",")...)
	}
	result, err := s.engine.Fix(ctx, request)
	if err == nil {
		err = report.JoinFailures(result.After)
	}
	if err != nil {
		return nil, err
	}
	if input.Write {
		if err := result.Write(); err != nil {
			return nil, fmt.Errorf("%w\nin other files, fixes applied: %d", err, len(result.Applied))
		}
	}
	output := &fixOutput{FixReport: report.NewFixReport(result, input.Write, input.getLimit()), isRename: len(input.Rename) > 0}
	if output.isRename && input.Limit == 0 {
		// The statuses of a rename differ only in position, and Files lists every changed file.
		shown := report.Truncate(output.Applied, defaultRenameLimit)
		output.Applied, output.Omitted = shown, output.Omitted+len(output.Applied)-len(shown)
	}
	output.truncation = describeTruncation(output.Omitted, "outcomes")
	if diff := string(output.Diff); len(diff) > maxDiffBytes {
		output.Diff = diagnostic.Text(diff[:strings.LastIndexByte(diff[:maxDiffBytes], '\n')+1])
		output.Truncated = diagnostic.Text(strings.TrimSpace(fmt.Sprintf(
			"the diff of %d bytes is truncated and will not apply; pass fewer paths, or set write. %s", len(diff), output.Truncated)))
	}
	return output, nil
}

type explainInput struct {
	Code     string `json:"code" jsonschema:"a code such as E0200, or a rule's name"`
	Language string `json:"language,omitempty" jsonschema:"the example's language: glyph or go"`
}

func (s *server) explain(ctx context.Context, input explainInput) (*catalog.Explanation, error) {
	return s.newCatalog().Explain(ctx, input.Code, input.Language)
}

type rulesOutput struct {
	Rules []catalog.Rule `json:"rules"`
}

func (s *server) listRules(context.Context, struct{}) (rulesOutput, error) {
	rules, err := s.newCatalog().Rules()
	return rulesOutput{rules}, err
}

func (s *server) newCatalog() catalog.Catalog {
	return catalog.Catalog{Engine: s.engine, Options: s.options}
}
