package main

import (
	"testing"

	"github.com/surelint/surelint/analyzers/ruletest"
)

func TestForwarder(t *testing.T) { ruletest.Run(t, "testdata/forwarder", Forwarder) }
