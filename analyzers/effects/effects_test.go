package effects_test

import (
	"testing"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/analyzers/ruletest"
)

// The cases run under every rule, so that a mistake is seen to draw one diagnostic.
func TestCases(t *testing.T) { ruletest.Run(t, "testdata", analyzers.All()...) }
