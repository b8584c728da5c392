package main

import (
	"testing"

	"github.com/surelint/surelint/analyzers/ruletest"
)

func TestOverwritten(t *testing.T) { ruletest.Run(t, "testdata/overwritten", Overwritten) }
