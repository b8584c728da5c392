package errorflow_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/surelint/surelint/analyzers/errorflow"
	"github.com/surelint/surelint/driver"
)

// BenchmarkLongFunction shows whether time grows linearly with the length of one function.
func BenchmarkLongFunction(b *testing.B) {
	const statements = "if err := os.Chdir(name); err != nil {\nreturn err\n}\nif name == \"\" {\nerr = os.Chdir(name)\n}\n"
	for _, count := range []int{2000, 8000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			directory := b.TempDir()
			source := "package m\nimport \"os\"\nfunc Run(name string) (err error) {\n" + strings.Repeat(statements, count) + "return err\n}\n"
			for name, text := range map[string]string{"go.mod": goMod, "m.go": source} {
				if err := os.WriteFile(filepath.Join(directory, name), []byte(text), 0o644); err != nil {
					b.Fatal(err)
				}
			}
			for b.Loop() {
				engine, err := driver.New(driver.Options{Analyzers: errorflow.Rules, Dir: directory, NoCache: true})
				if err != nil {
					b.Fatal(err)
				}
				if _, err := engine.Check(b.Context(), driver.Request{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
