package errorflow_test

import (
	"testing"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/analyzers/ruletest"
)

func TestCases(t *testing.T) { ruletest.Run(t, "testdata", analyzers.All()...) }
