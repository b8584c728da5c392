// Package metadata records what the driver knows about an external analyzer
// that [analysis.Analyzer] has no field for. It lets the engine use that
// knowledge without linking the libraries that declare the analyzers.
package metadata

import (
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/driver/diagnostic"
)

// Metadata describes one analyzer. The zero value is right for an unknown one.
type Metadata struct {
	// Group and Severity are the defaults that a main package gives the analyzer.
	Group    string
	Severity diagnostic.Severity
	// IsStyle makes the analyzer's findings warnings by default.
	IsStyle bool
	// ConfigFile is the name of a file that the analyzer reads from a package's
	// directory and its ancestors, which cache keys must then cover.
	ConfigFile string
	// IgnoresImportedPositions is set if the analyzer does not need the true
	// positions of imported objects, without which an edit affects fewer packages.
	IgnoresImportedPositions bool
	// FactScope, if set, lets facts about dependencies be computed on demand.
	FactScope *FactScope
}

var byAnalyzer sync.Map // *analysis.Analyzer → Metadata

// Set records the metadata of analyzer for the rest of the process.
func Set(analyzer *analysis.Analyzer, metadata Metadata) { byAnalyzer.Store(analyzer, metadata) }

// Update calls modify on the analyzer's metadata, and records the result.
func Update(analyzer *analysis.Analyzer, modify func(*Metadata)) {
	metadata := Get(analyzer)
	modify(&metadata)
	Set(analyzer, metadata)
}

// Get returns what [Set] recorded for analyzer, or the zero value.
func Get(analyzer *analysis.Analyzer) Metadata {
	value, _ := byAnalyzer.Load(analyzer)
	metadata, _ := value.(Metadata)
	return metadata
}
