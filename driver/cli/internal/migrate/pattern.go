package migrate

import (
	"regexp/syntax"
	"slices"
	"strings"
)

// An expanded pattern is literal text with these markers, which cannot occur in a path or a name.
const (
	anyText    = "\x00"
	anySegment = "\x01" // text without a slash
	textStart  = "\x02"
	textEnd    = "\x03"
)

// maxAlternatives limits the expansion of one regular expression.
const maxAlternatives = 64

// expandPattern rewrites an unanchored regular expression as alternatives that
// each match a whole string. It fails for syntax that a glob cannot express.
func expandPattern(pattern string) (alternatives []string, ok bool) {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil, false
	}
	expanded, ok := expand(parsed.Simplify())
	for _, text := range expanded {
		text = strings.TrimPrefix(anyText+text+anyText, anyText+textStart)
		text = strings.TrimSuffix(text, textEnd+anyText)
		for strings.Contains(text, anyText+anyText) {
			text = strings.ReplaceAll(text, anyText+anyText, anyText)
		}
		if strings.ContainsAny(text, textStart+textEnd) {
			return nil, false
		}
		alternatives = append(alternatives, text)
	}
	return alternatives, ok
}

func expand(re *syntax.Regexp) (alternatives []string, ok bool) {
	switch re.Op {
	case syntax.OpEmptyMatch:
		return []string{""}, true
	case syntax.OpLiteral:
		return []string{string(re.Rune)}, re.Flags&syntax.FoldCase == 0
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		// In these patterns a lone dot is nearly always an unescaped literal, as in `_test.go`.
		return []string{"."}, true
	case syntax.OpBeginText, syntax.OpBeginLine:
		return []string{textStart}, true
	case syntax.OpEndText, syntax.OpEndLine:
		return []string{textEnd}, true
	case syntax.OpCapture:
		return expand(re.Sub[0])
	case syntax.OpQuest:
		alternatives, ok = expand(re.Sub[0])
		return append(alternatives, ""), ok
	case syntax.OpStar, syntax.OpPlus:
		return expandRepetition(re.Sub[0])
	case syntax.OpCharClass:
		for bounds := range slices.Chunk(re.Rune, 2) {
			for r := bounds[0]; r <= bounds[1] && len(alternatives) <= maxAlternatives; r++ {
				alternatives = append(alternatives, string(r))
			}
		}
		return alternatives, len(alternatives) <= maxAlternatives
	case syntax.OpAlternate, syntax.OpConcat:
		return expandOperands(re)
	default:
		return nil, false
	}
}

func expandRepetition(operand *syntax.Regexp) (alternatives []string, ok bool) {
	switch operand.String() {
	case `(?-s:.)`, `(?s:.)`:
		return []string{anyText}, true
	case `[^/]`, `[0-9A-Z_a-z]`:
		return []string{anySegment}, true
	}
	return nil, false
}

func expandOperands(re *syntax.Regexp) (alternatives []string, ok bool) {
	if re.Op == syntax.OpConcat {
		alternatives = []string{""}
	}
	for _, operand := range re.Sub {
		suffixes, ok := expand(operand)
		if !ok {
			return nil, false
		}
		if re.Op == syntax.OpAlternate {
			alternatives = append(alternatives, suffixes...)
		} else {
			alternatives = concatenateAll(alternatives, suffixes)
		}
		if len(alternatives) > maxAlternatives {
			return nil, false
		}
	}
	return alternatives, true
}

func concatenateAll(prefixes, suffixes []string) (texts []string) {
	for _, prefix := range prefixes {
		for _, suffix := range suffixes {
			texts = append(texts, prefix+suffix)
		}
	}
	return texts
}

// toNameGlob converts an expanded pattern over text that is no path.
func toNameGlob(expanded string) string {
	return strings.NewReplacer(anySegment+anyText, "*", anyText, "*", anySegment, "*").Replace(expanded)
}

// convertMemberPattern converts a pattern over `import/path.Name` to globs over Name.
func convertMemberPattern(pattern string) (globs []string, ok bool) {
	alternatives, ok := expandPattern(pattern)
	for _, alternative := range alternatives {
		glob := toNameGlob(alternative)
		globs = append(globs, glob[strings.LastIndexByte(glob, '.')+1:])
	}
	return globs, ok && !slices.Contains(globs, "*") && !slices.Contains(globs, "")
}

// convertPathPattern converts a pattern over the relative paths of Go files to
// globs of a rules.toml. It omits the alternatives that can match no such path.
func convertPathPattern(pattern string) (globs []string, ok bool) {
	alternatives, ok := expandPattern(pattern)
	for _, alternative := range alternatives {
		if strings.Contains(alternative, `\`) {
			continue // `[\\/]` allows for Windows, and the alternative with `/` covers both.
		}
		if strings.ContainsAny(alternative, `*?[]{}!^$|`) {
			return nil, false
		}
		literalEnd := alternative[strings.LastIndexAny(alternative, anyText+anySegment)+1:]
		canEndInGo := strings.HasSuffix(literalEnd, ".go") || strings.HasSuffix(".go", literalEnd)
		if canEndInGo && !strings.HasPrefix(alternative, "/") && !strings.Contains(alternative, "//") {
			globs = append(globs, toPathGlobs(alternative)...)
		}
	}
	slices.Sort(globs)
	return slices.Compact(globs), ok && len(globs) <= maxAlternatives
}

// toPathGlobs returns several globs if anyText occurs inside a file name, where it may or may not contain a slash.
func toPathGlobs(expanded string) []string {
	parts := strings.Split(strings.ReplaceAll(expanded, anySegment, "*"), anyText)
	globs := []string{"/" + parts[0]}
	for i, part := range parts[1:] {
		before, isLast := parts[i], i == len(parts)-2
		var separators []string
		switch {
		case isLast && part == "":
			separators = []string{"*"} // A glob also covers all below what it matches.
		case before == "" || strings.HasSuffix(before, "/"):
			separators = []string{"**/*"}
		default:
			separators = []string{"*", "*/**/*"}
		}
		if len(globs) <= maxAlternatives {
			globs = concatenateAll(concatenateAll(globs, separators), []string{part})
		}
	}
	for i, glob := range globs {
		globs[i] = shortenGlob(glob)
	}
	return globs
}

// shortenGlob removes what a rules.toml implies: a pattern without a slash
// matches at any depth, and any other starts at the file's directory.
func shortenGlob(glob string) string {
	if dir, ok := strings.CutSuffix(glob, "/*"); ok {
		glob = dir + "/**"
	}
	if name, ok := strings.CutPrefix(glob, "/**/"); ok && !strings.Contains(name, "/") {
		return name
	}
	if strings.Contains(glob[1:], "/") {
		return glob[1:]
	}
	return glob
}
