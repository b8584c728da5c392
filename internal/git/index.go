package git

import (
	"context"
	"strings"
)

// SubmoduleMode is the mode of a tree or index entry that names a commit.
const SubmoduleMode = "160000"

// Index describes the index entries below a directory. Paths are slash paths relative to it.
type Index struct {
	// IsSparse holds the files that a sparse checkout omits from the work tree.
	IsSparse   map[string]bool
	Submodules []string
}

// ReadIndex reads the index entries below dir.
func ReadIndex(ctx context.Context, dir string) (Index, error) {
	listing, err := Output(ctx, dir, "ls-files", "-z", "-t", "--stage")
	index := Index{IsSparse: map[string]bool{}}
	for entry := range strings.SplitSeq(listing, "\x00") {
		metadata, path, _ := strings.Cut(entry, "\t")
		tag, metadata, _ := strings.Cut(metadata, " ")
		if tag == "S" {
			index.IsSparse[path] = true
		} else if strings.HasPrefix(metadata, SubmoduleMode) {
			index.Submodules = append(index.Submodules, path)
		}
	}
	return index, err
}
