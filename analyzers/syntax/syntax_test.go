package syntax_test

import (
	"testing"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/analyzers/ruletest"
	"github.com/surelint/surelint/analyzers/syntax"
)

func TestCases(t *testing.T) { ruletest.Run(t, "testdata", analyzers.All()...) }

func TestExamples(t *testing.T) { ruletest.Examples(t, syntax.Rules...) }
