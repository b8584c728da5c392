package names_test

import (
	"testing"

	"github.com/surelint/surelint/analyzers/names"
	"github.com/surelint/surelint/analyzers/ruletest"
)

func TestCases(t *testing.T) { ruletest.Run(t, "testdata", names.Rules...) }

func TestExamples(t *testing.T) { ruletest.Examples(t, names.Rules...) }
