package main

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	commentPattern  = regexp.MustCompile(`(?s:/\*.*?\*/)|(?m:(^|\s)//.*$)`)
	exportPattern   = regexp.MustCompile(`(?m)^export (?:async )?(?:function|const|type|interface|class) (\w+)`)
	functionPattern = regexp.MustCompile(`(?ms)^export (?:async )?function (\w+)(?:<.*?>)?\((.*?)\): ([^\n]*?) \{$`)
	// glyphTypePattern matches a translated TypeScript type that Glyph can write.
	glyphTypePattern = regexp.MustCompile(`^(?:Array<|Option<|Result<|Record<|string|number|bigint|bool|void|unknown|>|, )+$`)
	typeTranslator   = strings.NewReplacer("ReadonlyArray", "Array", "boolean", "bool")
)

// absentName is an export that no module has. The error for it lists those that exist.
const absentName = "absent_export"

// listLibraryDifferences compares the signature files with the TypeScript
// runtime, by checking programs that import each export and call each function.
func (c *comparison) listLibraryDifferences() ([]string, error) {
	sources, err := c.readFiles("glyph-compiler/runtime/std/*.ts")
	if err != nil {
		return nil, err
	}
	if len(sources) == 0 {
		return nil, errors.New("glyph-compiler/runtime/std has no modules")
	}
	var listings, calls []program
	exports := map[string][]string{}
	for _, source := range sources {
		module, text := "std/"+strings.TrimSuffix(path.Base(source.path), ".ts"), commentPattern.ReplaceAllString(source.text, "")
		for _, match := range exportPattern.FindAllStringSubmatch(text, -1) {
			exports[module] = append(exports[module], match[1])
		}
		listings = append(listings, newProgram(module, fmt.Sprintf("import %s { %s }\n\npub const X = 1\n", module, absentName)))
		for _, match := range functionPattern.FindAllStringSubmatch(text, -1) {
			calls = append(calls, newProgram(module+"."+match[1], formatCalls(module, match[1], match[2], match[3])))
		}
	}
	byProgram, err := c.checkPrograms(c.strictVersion, slices.Concat(listings, calls))
	if err != nil {
		return nil, err
	}
	differences := map[string]bool{}
	for i, listing := range listings {
		for _, d := range keepErrors(byProgram[i]) {
			if d.Code != "E0105" {
				differences[listing.origin+" is missing"] = true
				continue
			}
			for _, name := range slices.Concat(exports[listing.origin], d.Alternatives) {
				if !slices.Contains(d.Alternatives, name) {
					differences[listing.origin+"."+name+" is missing"] = true
				} else if !slices.Contains(exports[listing.origin], name) {
					differences[listing.origin+"."+name+" is not in the runtime"] = true
				}
			}
		}
	}
	for i, call := range calls {
		for _, d := range byProgram[len(listings)+i] {
			if slices.Contains([]string{"E0204", "E0211", "E0213"}, d.Code) {
				differences[fmt.Sprintf("%s: %s", call.origin, d.Message)] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(differences)), nil
}

func newProgram(origin, declarations string) program {
	return program{origin: origin, files: map[string]string{"main.glyph": "module main\n\n" + declarations}}
}

// formatCalls returns a module that calls a TypeScript function with all of its
// parameters, and with only the required ones.
func formatCalls(module, name, parameters, result string) string {
	var declarations, all, required []string
	for i, parameter := range splitParameters(parameters) {
		parameterName, parameterType, _ := strings.Cut(parameter, ": ")
		parameterType, _, hasDefault := strings.Cut(parameterType, " = ")
		argument := fmt.Sprint("p", i)
		declarations, all = append(declarations, argument+": "+translateType(parameterType)), append(all, argument)
		if !hasDefault && !strings.HasSuffix(parameterName, "?") {
			required = append(required, argument)
		}
	}
	await := ""
	if value, isPromise := strings.CutPrefix(result, "Promise<"); isPromise {
		await, result = "await ", strings.TrimSuffix(value, ">")
	}
	text := fmt.Sprintf("import %s as library\n\ntype Any = extern_ts(\"any\")\n", module)
	for i, arguments := range [][]string{all, required} {
		text += fmt.Sprintf("\npub async fn call%d(%s) -> %s {\n  return %slibrary.%s(%s)\n}\n",
			i, strings.Join(declarations, ", "), translateType(result), await, name, strings.Join(arguments, ", "))
	}
	return text
}

// splitParameters splits a TypeScript parameter list at its outermost commas.
func splitParameters(list string) []string {
	var parameters []string
	list = strings.ReplaceAll(list, "=>", "") + ","
	for depth, start, i := 0, 0, 0; i < len(list); i++ {
		switch list[i] {
		case '(', '<', '{', '[':
			depth++
		case ')', '>', '}', ']':
			depth--
		case ',':
			if parameter := strings.TrimSpace(list[start:i]); depth == 0 && parameter != "" {
				parameters, start = append(parameters, parameter), i+1
			}
		}
	}
	return parameters
}

// translateType returns a TypeScript type in Glyph, or an unchecked type if it
// names anything but primitives and containers.
func translateType(typeScript string) string {
	if glyph := typeTranslator.Replace(typeScript); glyphTypePattern.MatchString(glyph) {
		return glyph
	}
	return "Any"
}
