package forbid_test

import (
	"testing"

	"github.com/surelint/surelint/analyzers/ruletest"
)

func TestBans(t *testing.T) { ruletest.Run(t, "testdata") }
