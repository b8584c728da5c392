package syntax

// kind is a token type.
type kind uint8

const (
	eof kind = iota
	// newline is a token only outside all brackets.
	newline
	illegal
	number
	str
	// foreignStr is text in single quotes or backticks.
	foreignStr

	lparen
	lbracket
	lbrace
	rparen
	rbracket
	rbrace
	comma
	colon
	semicolon
	colonColon
	colonAssign
	assign
	arrow
	fatArrow
	at
	bang
	tilde
	ellipsis

	// The tokens from here to percent can continue an expression.
	dot
	questionDot
	question
	dotDot
	coalesce
	orOr
	andAnd
	pipe
	caret
	amp
	equal
	notEqual
	strictEqual
	less
	greater
	lessEqual
	greaterEqual
	plus
	minus
	star
	slash
	percent

	ident
	kwAsync
	kwAwait
	kwDefer
	kwElse
	kwFalse
	kwFn
	kwFor
	kwIf
	kwIn
	kwInterface
	kwIs
	kwLet
	kwLoop
	kwMatch
	kwNew
	kwPub
	kwReturn
	kwTrue
	kwVoid
	kwWhere

	// The keywords from here on are plain names in an expression.
	kwAs
	kwBreak
	kwComponent
	kwConst
	kwContinue
	kwImport
	kwModule
	kwMut
	kwOwned
	kwRecord
	kwResource
	kwType
)

func (k kind) isOpener() bool    { return lparen <= k && k <= lbrace }
func (k kind) isCloser() bool    { return rparen <= k && k <= rbrace }
func (k kind) closer() kind      { return k + rparen - lparen }
func (k kind) isOperator() bool  { return dot <= k && k <= percent }
func (k kind) isWord() bool      { return k >= ident }
func (k kind) isKeyword() bool   { return k > ident }
func (k kind) isValueName() bool { return k == ident || k >= kwAs }
func (k kind) endsLine() bool    { return k <= newline }

// tokenText is the text of the tokens that the grammar can require.
var tokenText = [...]string{
	lparen: "(", lbracket: "[", lbrace: "{", rparen: ")", rbracket: "]", rbrace: "}",
	comma: ",", colon: ":", assign: "=", fatArrow: "=>", ellipsis: "...", pipe: "|",
	greater: ">", slash: "/", kwFn: "fn", kwIn: "in", kwAs: "as", kwImport: "import", kwType: "type",
}

type keyword struct {
	text string
	kind kind
}

// keywords is a perfect hash table: see hashKeyword.
var keywords = [128]keyword{
	0: {"defer", kwDefer}, 13: {"resource", kwResource}, 17: {"else", kwElse}, 21: {"if", kwIf},
	23: {"void", kwVoid}, 24: {"where", kwWhere}, 25: {"break", kwBreak}, 28: {"continue", kwContinue},
	30: {"for", kwFor}, 32: {"interface", kwInterface}, 36: {"module", kwModule}, 41: {"owned", kwOwned},
	46: {"let", kwLet}, 50: {"true", kwTrue}, 53: {"match", kwMatch}, 56: {"as", kwAs},
	63: {"return", kwReturn}, 64: {"is", kwIs}, 69: {"const", kwConst}, 70: {"import", kwImport},
	71: {"type", kwType}, 73: {"component", kwComponent}, 74: {"fn", kwFn}, 77: {"in", kwIn},
	91: {"await", kwAwait}, 95: {"mut", kwMut}, 108: {"new", kwNew}, 114: {"false", kwFalse},
	119: {"record", kwRecord}, 122: {"pub", kwPub}, 123: {"async", kwAsync}, 125: {"loop", kwLoop},
}

func hashKeyword(word string) uint {
	return (uint(word[0]) + uint(word[1])*3 + uint(word[len(word)-1])*20 + uint(len(word))) % uint(len(keywords))
}

func lookupKeyword(word string) kind {
	if len(word) > 1 {
		if entry := &keywords[hashKeyword(word)]; entry.text == word {
			return entry.kind
		}
	}
	return ident
}

// IsBindingName reports whether word, used as a pattern, binds a variable.
func IsBindingName(word string) bool {
	s := newScanner(word, nil)
	return s.isWord(word) && !s.needsSlowPath && !isCapitalized(word) && word != "_"
}
