package cfg_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// prelude runs each generated function many times, and prints which definition each use reads.
const prelude = `package main

import (
	"fmt"
	"math/rand"
)

var random, seen, ready = rand.New(rand.NewSource(1)), map[[2]int]bool{}, make(chan int)

func flip() bool { return random.Intn(2) == 0 }

func use(id, definition int) {
	if !seen[[2]int{id, definition}] {
		seen[[2]int{id, definition}] = true
		fmt.Println(id, definition)
	}
}

func main() {
	close(ready)
	for range 3000 {
		for _, function := range functions {
			function()
		}
	}
}
`

// generator writes random Go in which every condition is a coin flip, so that every path can execute.
type generator struct {
	*rand.Rand
	strings.Builder
	lastID int
}

func (g *generator) writeBlock(depth int, loopLabel string) {
	for range 1 + g.IntN(3) {
		g.lastID++
		id, kindCount := g.lastID, 10
		if depth == 0 {
			kindCount = 5
		}
		nested := func(head, label string) {
			g.WriteString(head)
			g.writeBlock(depth-1, label)
		}
		switch g.IntN(kindCount) {
		case 0, 1:
			fmt.Fprintf(g, "x = %d\n", id)
		case 2, 3:
			fmt.Fprintf(g, "use(%d, x)\n", id)
		case 4:
			jumps := []string{"return", "goto start"}
			if loopLabel != "" {
				jumps = []string{"break", "continue", "break " + loopLabel, "continue " + loopLabel}
			}
			fmt.Fprintf(g, "if flip() && flip() {\n%s\n}\n", jumps[g.IntN(len(jumps))])
		case 5, 6:
			nested("if flip() || !flip() {\n", loopLabel)
			nested("} else {\n", loopLabel)
			g.WriteString("}\n")
		case 7:
			label := fmt.Sprint("loop", id)
			nested(fmt.Sprintf("%s:\nfor flip() {\nif flip() && flip() {\ncontinue %[1]s\n}\n", label), label)
			g.WriteString("}\n")
		case 8:
			nested("switch {\ncase flip():\n", loopLabel)
			nested("fallthrough\ndefault:\n", loopLabel)
			nested("case flip(), flip():\n", loopLabel)
			g.WriteString("}\n")
		default:
			nested("select {\ncase <-ready:\n", loopLabel)
			nested("case <-ready:\n", loopLabel)
			g.WriteString("}\n")
		}
	}
}

// The Go toolchain is the oracle: each definition that an execution reads at a use must reach that use in the graph.
func TestReachingDefinitionsMatchExecution(t *testing.T) {
	g := &generator{Rand: rand.New(rand.NewPCG(1, 2))}
	g.WriteString(prelude + "var functions = []func(){\n")
	for range 40 {
		g.WriteString("func() {\nx := 0\nstart:\nif flip() && flip() && flip() {\ngoto start\n}\n")
		g.writeBlock(2, "")
		g.lastID++
		fmt.Fprintf(g, "use(%d, x)\n},\n", g.lastID)
	}
	g.WriteString("}\n")
	directory := t.TempDir()
	for name, text := range rule.WithGoModule(map[string]string{"main.go": g.String()}) {
		if err := os.WriteFile(filepath.Join(directory, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.CommandContext(t.Context(), "go", "run", ".")
	command.Dir = directory
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("go run: %v\n%s", err, output)
	}

	predicted := findPredictedPairs(t, directory)
	observedCount := 0
	for pair := range strings.Lines(string(output)) {
		observedCount++
		if !predicted[strings.TrimSpace(pair)] {
			t.Errorf("the use and definition %s occur at run time, but not in the graph", strings.TrimSpace(pair))
		}
	}
	// Only the least likely paths may remain unexecuted.
	if observedCount*100 < len(predicted)*97 {
		t.Errorf("%d of the %d predicted pairs occur at run time", observedCount, len(predicted))
	}
}

// findPredictedPairs returns "use definition" for each reaching definition in directory.
func findPredictedPairs(t *testing.T, directory string) map[string]bool {
	pairs := map[string]bool{}
	probe := rule.New(rule.Rule{Code: "PAIR1", Name: "pairs", Title: "pairs", Needs: cfg.Needs, Run: func(pass *rule.Pass) {
		for _, call := range pass.Nodes(ir.Call) {
			if call.First.Name == "use" {
				for _, definition := range cfg.Of(pass).GraphAt(call).ReachingDefinitions(call.Last) {
					pairs[call.Child(ir.Argument).Name+" "+definition.Value.Name] = true
				}
			}
		}
	}})
	engine, err := driver.New(driver.Options{Analyzers: []*analysis.Analyzer{probe}, Dir: directory, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := engine.Check(t.Context(), driver.Request{}); err != nil {
		t.Fatal(err)
	}
	return pairs
}
