package sets

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"
)

// removeSentinels drops the constants that only count or delimit the others.
func removeSentinels(typeName string, constants []*types.Const) []*types.Const {
	names := make(map[string]bool, len(constants))
	for _, c := range constants {
		names[strings.Join(splitWords(c.Name()), " ")] = true
	}
	constants = slices.DeleteFunc(constants, func(c *types.Const) bool {
		return !c.Exported() && isDelimiterName(splitWords(c.Name()), names) && len(names) > 4
	})
	highest := 0
	for i, c := range constants {
		if constant.Compare(c.Val(), token.GTR, constants[highest].Val()) {
			highest = i
		}
	}
	var kept []*types.Const
	dropped := map[string]bool{}
	for i, c := range constants {
		// A count is the last of consecutive values, unless its name is as explicit
		// as numKinds.
		endsRun := i == highest || i > 1 && isSuccessor(c, constants[i-1]) && (i+1 == len(constants) || !isSuccessor(constants[i+1], c))
		candidate := endsRun || i > 1 && strings.HasPrefix(strings.ToLower(c.Name()), "num") && strings.HasSuffix(c.Name(), "s")
		if i > 0 && candidate && isCountName(c, constants[i-1], typeName, names) {
			dropped[FormatValue(c.Val())] = true
		} else if !dropped[FormatValue(c.Val())] {
			kept = append(kept, c)
		}
	}
	return kept
}

func isSuccessor(c, previous *types.Const) bool {
	return constant.Compare(c.Val(), token.EQL, constant.BinaryOp(previous.Val(), token.ADD, constant.MakeInt64(1)))
}

// isDelimiterName reports whether a name is one of a pair such as keyword_beg and keyword_end.
func isDelimiterName(name []string, names map[string]bool) bool {
	if len(name) < 2 {
		return false
	}
	stem := strings.Join(name[:len(name)-1], " ")
	switch name[len(name)-1] {
	case "beg", "begin":
		return names[stem+" end"]
	case "end":
		return names[stem+" beg"] || names[stem+" begin"]
	}
	return false
}

// isCountName reports whether a constant is named as a count or bound.
func isCountName(c, previous *types.Const, typeName string, names map[string]bool) bool {
	name := splitWords(c.Name())
	if len(name) == 0 {
		return false
	}
	first, last := name[0], name[len(name)-1]
	stem := strings.Join(name[:len(name)-1], " ")
	hasSibling := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return names[strings.TrimSpace(stem+" "+word)] })
	}
	// An unexported name after exported ones, or one that breaks their naming
	// pattern, is probably not a member.
	isUnexportedOutlier := !c.Exported() && previous.Exported() || c.Name()[0] == '_'
	before := splitWords(previous.Name())
	breaksPattern := len(name) > 1 && len(before) > 0 && before[0] != first
	namesType := strings.Contains(strings.Join(name, ""), strings.ToLower(typeName))

	switch {
	case last == "sentinel":
		return true
	case last == "count" || last == "max":
		// RequestCount among other metrics counts something else.
		ofOthers := c.Exported() && breaksPattern && !namesType && !strings.Contains(strings.ToLower(typeName), first)
		return !hasSibling("min", "sum", "avg") && !ofOthers || isUnexportedOutlier
	case first == "num" || first == "n":
		return breaksPattern || isUnexportedOutlier
	case first == "max" || first == "last" || first == "count" || first == "total" || first == "end":
		return isUnexportedOutlier || breaksPattern && (namesType || !c.Exported())
	case last == "end" || last == "last" || last == "limit" || last == "len" || last == "total" || last == "num":
		return isUnexportedOutlier || !c.Exported() && last != "end" && len(name) > 1 && namesType && !hasSibling("first")
	}
	return false
}

// splitWords splits a name at underscores and changes of case, in lower case.
func splitWords(name string) []string {
	var spaced strings.Builder
	letters := []rune(name)
	for i, r := range letters {
		if i > 0 && unicode.IsUpper(r) && (!unicode.IsUpper(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1])) {
			spaced.WriteByte('_')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return r == '_' })
}
