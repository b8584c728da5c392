package lower

import (
	"go/token"
	"go/types"
	"reflect"
	"regexp"
	"strings"
	"sync"
)

// errorCode is go/types' number for a kind of error. The numbers never change.
type errorCode int64

const (
	mismatchedPkgName      errorCode = 3
	brokenImport           errorCode = 6
	unusedImport           errorCode = 8
	duplicateDecl          errorCode = 10
	invalidIfaceAssign     errorCode = 21
	invalidChanAssign      errorCode = 22
	incompatibleAssign     errorCode = 23
	invalidArrayLen        errorCode = 26
	duplicateFieldOrMethod errorCode = 33
	duplicateMethod        errorCode = 34
	truncatedFloat         errorCode = 43
	numericOverflow        errorCode = 44
	mismatchedTypes        errorCode = 46
	duplicateLitKey        errorCode = 60
	missingLitField        errorCode = 66
	duplicateLitField      errorCode = 67
	undeclaredImportedName errorCode = 73
	unexportedName         errorCode = 74
	undeclaredName         errorCode = 75
	missingFieldOrMethod   errorCode = 76
	unusedVar              errorCode = 101
	wrongResultCount       errorCode = 103
	invalidCond            errorCode = 105
	duplicateCase          errorCode = 113
	duplicateDefault       errorCode = 114
	duplicateLabel         errorCode = 120
	wrongArgCount          errorCode = 126
	repeatedDecl           errorCode = 132
	cannotInferTypeArgs    errorCode = 138
)

// typeError is a [types.Error] with the parts that it does not export.
type typeError struct {
	types.Error
	code       errorCode
	start, end token.Pos
}

func decodeTypeError(err types.Error) typeError {
	fields := reflect.ValueOf(err)
	read := func(name string) int64 {
		if field := fields.FieldByName(name); field.CanInt() {
			return field.Int()
		}
		return 0
	}
	decoded := typeError{err, errorCode(read("go116code")), token.Pos(read("go116start")), token.Pos(read("go116end"))}
	if !decoded.start.IsValid() {
		decoded.start, decoded.end = err.Pos, err.Pos
	}
	// The frontend creates some of these errors itself, and cannot set the unexported fields.
	if selector, ok := strings.CutPrefix(err.Msg, "undefined: "); ok && decoded.code == 0 {
		_, name, _ := strings.Cut(selector, ".")
		decoded.code, decoded.end = undeclaredImportedName, err.Pos+token.Pos(len(name))
	}
	return decoded
}

var multiValuePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^cannot use (\d+\w\w function result|\w+ value of \(comma, \w+\) expression) `)
})

// isAboutMultiValue reports whether the error is about one value of a
// multi-value expression. Its end position then belongs to a synthetic name,
// and is meaningless.
func (e typeError) isAboutMultiValue() bool { return multiValuePattern().MatchString(e.Msg) }
