package mcp

import (
	"cmp"
	"context"

	"github.com/surelint/surelint/driver/cli/internal/query"
	"github.com/surelint/surelint/driver/cli/internal/report"
)

type symbolInput struct {
	Entity string `json:"entity" jsonschema:"module::name or module::Type.member, as in a diagnostic's entity or cause; in Go the module is the import path"`
	scopeInput
}

type listInput struct {
	symbolInput
	limitInput
}

type impactInput struct {
	listInput
	AddVariant    string `json:"add_variant,omitempty" jsonschema:"the variant to be added"`
	RemoveVariant string `json:"remove_variant,omitempty" jsonschema:"the variant to be removed"`
}

type (
	variantsOutput struct {
		*query.Variants
		truncation
	}
	referencesOutput struct {
		*query.References
		truncation
	}
	implementationsOutput struct {
		*query.Implementations
		truncation
	}
	impactOutput struct {
		*query.Impact
		truncation
	}
)

func (s *server) newQueryScope(scope scopeInput) query.Scope {
	return query.Scope{Engine: s.engine, Request: scope.toRequest()}
}

func (s *server) querySymbol(ctx context.Context, input symbolInput) (*query.Symbol, error) {
	return s.newQueryScope(input.scopeInput).Symbol(ctx, input.Entity)
}

func (s *server) queryVariants(ctx context.Context, input listInput) (*variantsOutput, error) {
	found, err := s.newQueryScope(input.scopeInput).Variants(ctx, input.Entity)
	if err != nil {
		return nil, err
	}
	return &variantsOutput{found, truncateList(&found.Matches, input.limitInput, "matches")}, nil
}

func (s *server) queryReferences(ctx context.Context, input listInput) (*referencesOutput, error) {
	found, err := s.newQueryScope(input.scopeInput).References(ctx, input.Entity)
	if err != nil {
		return nil, err
	}
	return &referencesOutput{found, truncateList(&found.References, input.limitInput, "references")}, nil
}

func (s *server) queryImplementations(ctx context.Context, input listInput) (*implementationsOutput, error) {
	found, err := s.newQueryScope(input.scopeInput).Implementations(ctx, input.Entity)
	if err != nil {
		return nil, err
	}
	complete := truncateList(&found.Implementations, input.limitInput, "implementations")
	incomplete := truncateList(&found.Incomplete, input.limitInput, "incomplete types")
	return &implementationsOutput{found, cmp.Or(complete, incomplete)}, nil
}

func (s *server) queryImpact(ctx context.Context, input impactInput) (*impactOutput, error) {
	change := query.Change{AddVariant: input.AddVariant, RemoveVariant: input.RemoveVariant}
	found, err := s.newQueryScope(input.scopeInput).Impact(ctx, input.Entity, change)
	if err != nil {
		return nil, err
	}
	return &impactOutput{found, truncateList(&found.Sites, input.limitInput, "sites")}, nil
}

func truncateList[T any](list *[]T, limit limitInput, noun string) truncation {
	total := len(*list)
	*list = report.Truncate(*list, limit.getLimit())
	return describeTruncation(total-len(*list), noun)
}
