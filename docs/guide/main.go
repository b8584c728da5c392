// This command is surelint with more rules.
package main

import (
	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/driver/cli"
)

func main() { cli.Main(append(analyzers.All(), Forwarder)...) }
