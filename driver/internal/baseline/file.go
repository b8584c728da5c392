package baseline

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// FileName is the name of a baseline file. The paths in it are relative to its directory.
const FileName = "surelint-baseline.json"

// formatVersion must change whenever an existing file would be misread, as with a new hash function.
const formatVersion = 1

type jsonFile struct {
	Version  int         `json:"version"`
	Findings []jsonEntry `json:"findings"`
}

type jsonEntry struct {
	File        string `json:"file"`
	Declaration string `json:"declaration,omitempty"`
	Code        string `json:"code"`
	Message     string `json:"message"`
	// Type is the subject of an entry that has MissingVariants.
	Type            string   `json:"type,omitempty"`
	MissingVariants []string `json:"missing_variants,omitempty"`
	// Hash is the text, line and context hashes, in hexadecimal.
	Hash string `json:"hash"`
}

// Parse decodes a baseline file.
func Parse(text string) ([]Entry, error) {
	data := []byte(strings.TrimPrefix(text, ir.BOM))
	var file jsonFile
	err := json.Unmarshal(data, &file, json.RejectUnknownMembers(true))
	if err != nil || file.Version != formatVersion {
		return nil, explainInvalidFile(data, err)
	}
	entries := make([]Entry, len(file.Findings))
	for i := range file.Findings {
		entries[i], err = file.Findings[i].toEntry()
		if err != nil {
			return nil, fmt.Errorf("entry %d: %w", i+1, err)
		}
	}
	return entries, nil
}

// explainInvalidFile reports a newer version in preference to the decoding errors that it causes.
func explainInvalidFile(data []byte, decodeErr error) error {
	var header struct {
		Version int `json:"version"`
	}
	if json.Unmarshal(data, &header) == nil && header.Version > formatVersion {
		return fmt.Errorf("its version is %d, and this surelint reads version %d; upgrade surelint", header.Version, formatVersion)
	}
	if syntaxErr, ok := errors.AsType[*jsontext.SyntacticError](decodeErr); ok {
		line := 1 + strings.Count(string(data[:min(int(syntaxErr.ByteOffset), len(data))]), "\n")
		return fmt.Errorf("line %d is not valid JSON: %w", line, syntaxErr.Err)
	}
	return cmp.Or(decodeErr, fmt.Errorf(`expected "version": %d`, formatVersion))
}

func (j *jsonEntry) toEntry() (Entry, error) {
	hash, err := hex.DecodeString(j.Hash)
	switch {
	case !fs.ValidPath(j.File):
		return Entry{}, fmt.Errorf(`"file" is %q; expected a slash path below the baseline's directory`, j.File)
	case j.Code == "":
		return Entry{}, errors.New(`"code" is missing`)
	case err != nil || len(hash) != 12:
		return Entry{}, fmt.Errorf(`"hash" is %q; expected 24 hexadecimal digits`, j.Hash)
	}
	readHash := func(offset int) TextHash { return TextHash(binary.BigEndian.Uint32(hash[offset:])) }
	entry := Entry{
		File: j.File, Name: j.Declaration, Kind: j.Code, Subject: j.Message, Message: j.Message,
		Text: readHash(0), Line: readHash(4), Context: readHash(8),
	}
	if len(j.MissingVariants) > 0 {
		entry.Subject, entry.MissingVariants = j.Type, j.MissingVariants
	}
	return entry, nil
}

// Format encodes entries one to a line, in an order that does not depend on
// their positions, so that git can merge changes to different entries.
func Format(entries []Entry) (string, error) {
	sorted := slices.Clone(entries)
	slices.SortStableFunc(sorted, compareEntries)
	text := fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"findings\": [", formatVersion)
	for i := range sorted {
		e := &sorted[i]
		encoded := jsonEntry{File: e.File, Declaration: e.Name, Code: e.Kind, Message: e.Message, Hash: fmt.Sprintf("%08x%08x%08x", e.Text, e.Line, e.Context)}
		if len(e.MissingVariants) > 0 {
			encoded.Type, encoded.MissingVariants = e.Subject, e.MissingVariants
		}
		line, err := json.Marshal(&encoded)
		if err != nil {
			return "", fmt.Errorf("cannot record the %s in %q: %w", e.Kind, e.File, err)
		}
		if i > 0 {
			text = append(text, ',')
		}
		text = append(append(text, "\n    "...), line...)
	}
	return string(text) + "\n  ]\n}\n", nil
}

func compareEntries(a, b Entry) int {
	if order := strings.Compare(a.File, b.File); order != 0 {
		return order
	}
	return cmp.Or(
		strings.Compare(a.Name, b.Name), strings.Compare(a.Kind, b.Kind), strings.Compare(a.Message, b.Message),
		cmp.Compare(a.Text, b.Text), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Context, b.Context),
	)
}
