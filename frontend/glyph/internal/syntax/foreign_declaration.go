package syntax

import (
	"strings"

	"github.com/surelint/surelint/frontend/glyph/grammar"
	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

// The foreign_*.go files parse constructs of other languages, and only where
// the text cannot be valid Glyph.

func (p *parser) reportForeign(construct grammar.ForeignConstruct, at ir.Span, n *ir.Node) {
	p.reportError(ir.ForeignSyntax, at, string(construct)).Node = n
}

// consumeForeignToken consumes the current token and reports it as construct.
func (p *parser) consumeForeignToken(construct grammar.ForeignConstruct, n *ir.Node) {
	p.reportForeign(construct, p.span(), n)
	p.next()
}

// rejectForeign reports construct at the current token and bails out.
func (p *parser) rejectForeign(construct grammar.ForeignConstruct) *ir.Node {
	p.reportForeign(construct, p.span(), nil)
	return p.bailOutWithBadNode()
}

func isForeignFunctionKeyword(word string) bool {
	return word == "function" || word == "def" || word == "func" || word == "fun"
}

func isForeignDeclarationKeyword(word string) bool {
	switch word {
	case "export", "var", "struct", "enum", "class", "impl", "from", "use":
		return true
	}
	return isForeignFunctionKeyword(word)
}

func (p *parser) parseExport(n *ir.Node) {
	n.Flags |= ir.Public
	if after := p.peek(); after.isWord("default") {
		p.next()
		p.reportForeign(grammar.ForeignExportDefault, span(p.prevStart, p.end), n)
		p.next()
	} else if after.kind.isWord() {
		p.consumeForeignToken(grammar.ForeignExport, n)
	}
}

func (p *parser) parseForeignDeclaration(n *ir.Node, indent int) {
	word := p.text()
	switch {
	case !p.kind.isWord() || !p.peek().kind.isWord():
		p.failUnexpected("a declaration")
	case isForeignFunctionKeyword(word):
		p.parseFunction(n, indent)
	case word == "let" || word == "var":
		p.reportForeign(grammar.ForeignTopLevelLet, p.span(), n)
		p.parseConst(n)
		// The variable was intended to be mutable, so its uses are not checked as
		// those of a constant.
		p.markError()
	case word == "struct" || word == "record":
		p.parseStructDecl(n)
	case word == "enum":
		p.parseEnumDecl(n)
	case word == "class" || word == "impl":
		p.rejectForeign(grammar.ForeignClass)
	case word == "from":
		p.parseFromImport(n)
	case word == "use":
		p.parseUseImport(n)
	default:
		p.failUnexpected("a declaration")
	}
}

func (p *parser) parseStructDecl(n *ir.Node) {
	n.Kind = ir.TypeDecl
	start := p.start
	p.next()
	p.parseDeclaredName(n, "the type's name")
	p.parseTypeParameters(n)
	p.reportForeign(grammar.ForeignStruct, span(start, p.prevEnd), n)
	if p.kind != lbrace {
		p.bailOut()
	}
	irbuild.Add(n, ir.Declared, p.parseRecordType())
}

func (p *parser) parseEnumDecl(n *ir.Node) {
	n.Kind = ir.TypeDecl
	keyword, faultCount := p.span(), len(p.tree.Faults)
	p.next()
	p.parseDeclaredName(n, "the type's name")
	p.parseTypeParameters(n)
	variants := p.startNode(ir.TypeUnion)
	p.parseList(variants, ir.Element, lbrace, (*parser).parseVariant)
	irbuild.Add(n, ir.Declared, p.finishNode(variants))
	p.reportForeignRange(grammar.ForeignEnum, keyword, faultCount, n)
	// Uses such as `Color.Red` would be cascading errors.
	p.markError()
}

// reportForeignRange reports construct from the token first to the last
// consumed token. After a bailout, this error replaces the faults from index
// faultCount on.
func (p *parser) reportForeignRange(construct grammar.ForeignConstruct, first ir.Span, faultCount int, n *ir.Node) {
	if !p.failed {
		p.reportForeign(construct, span(int(first.Start), p.prevEnd), n)
		return
	}
	if p.tree.LimitError == nil && !p.reportedTooDeep {
		p.tree.Faults, p.failed = p.tree.Faults[:faultCount], false
		p.reportForeign(construct, first, nil)
		p.failed = true
	}
}

// parseForeignImport parses a TypeScript or Go import after the `import`
// keyword. It returns false for a Glyph import.
func (p *parser) parseForeignImport(n *ir.Node) bool {
	keyword, faultCount := span(p.prevStart, p.prevEnd), len(p.tree.Faults)
	start := p.scanner
	switch after := p.peek(); {
	case p.kind == str || p.kind == foreignStr:
	case p.kind == lbrace && p.fromFollowsBraces():
		p.parseList(n, ir.Target, lbrace, (*parser).parseImportName)
	case p.kind == kwType && after.kind == lbrace && after.fromFollowsBraces():
		p.next()
		p.parseList(n, ir.Target, lbrace, (*parser).parseImportName)
	case p.accept(star):
		p.expect(kwAs)
		irbuild.Add(n, ir.Target, p.parseImportAlias(p.startNode(ir.ImportName), ir.Namespace))
	case p.kind == ident && after.isWord("from"):
		irbuild.Add(n, ir.Target, p.parseImportAlias(p.startNode(ir.ImportName), ir.Default))
	default:
		return false
	}
	if p.isWord("from") {
		p.next()
	}
	if p.kind == str || p.kind == foreignStr {
		from, to, _ := p.getStringContents()
		n.Name, n.NameSpan = p.src[from:to], span(from, to)
		p.next()
		if start.kind == str || start.kind == foreignStr {
			p.bindNamespace(n)
		}
	} else {
		p.bailOut()
	}
	p.finishForeignImport(grammar.ForeignImportFrom, keyword, faultCount, n)
	return true
}

// fromFollowsBraces reports whether the braces at the current token are followed by `from`.
func (s *scanner) fromFollowsBraces() bool {
	ahead := s.peek()
	for ahead.kind.isWord() || ahead.kind == comma {
		ahead.next()
	}
	ahead.next()
	return ahead.isWord("from")
}

func (p *parser) finishForeignImport(construct grammar.ForeignConstruct, keyword ir.Span, faultCount int, n *ir.Node) {
	p.accept(semicolon)
	if !p.kind.endsLine() {
		p.bailOut()
	}
	p.reportForeignRange(construct, keyword, faultCount, n)
	// The path follows another language's conventions, so it is not resolved.
	p.markError()
}

// parseForeignPath parses words joined by separator as the name of n. It stops
// before a separator that no word follows.
func (p *parser) parseForeignPath(n *ir.Node, separator kind) {
	start, between := p.start, ""
	p.parseHyphenatedName("a module path")
	for (p.kind == separator || p.kind == slash) && p.peek().kind.isWord() {
		between = p.text()
		p.next()
		p.parseHyphenatedName("a module path")
	}
	p.setNameFrom(n, start)
	if between != "" {
		n.Name = strings.ReplaceAll(n.Name, between, "/")
	}
}

func (p *parser) parseFromImport(n *ir.Node) {
	n.Kind = ir.Import
	keyword, faultCount := p.span(), len(p.tree.Faults)
	p.next()
	p.parseForeignPath(n, dot)
	p.expect(kwImport)
	for more := true; more; more = p.accept(comma) {
		irbuild.Add(n, ir.Target, p.parseImportName())
	}
	p.finishForeignImport(grammar.ForeignFromImport, keyword, faultCount, n)
}

func (p *parser) parseUseImport(n *ir.Node) {
	n.Kind = ir.Import
	keyword, faultCount := p.span(), len(p.tree.Faults)
	p.next()
	p.parseForeignPath(n, colonColon)
	if p.accept(colonColon) {
		p.parseList(n, ir.Target, lbrace, (*parser).parseImportName)
	} else {
		p.bindNamespace(n)
		if n.First != nil && isCapitalized(n.First.Name) && n.First.Name != n.Name {
			n.First.Flags, n.Name = 0, strings.TrimSuffix(n.Name, "/"+n.First.Name)
		}
	}
	p.finishForeignImport(grammar.ForeignUse, keyword, faultCount, n)
}

// recoverSemicolonAsComma reports a `;` after a field or an arm and treats it
// as a comma.
func (p *parser) recoverSemicolonAsComma() {
	if p.kind == semicolon {
		p.reportForeign(grammar.ForeignFieldSemicolon, p.span(), nil)
		p.kind = comma
	}
}

// atColonBody reports whether the token is a colon that ends its line, as before a Python block.
func (p *parser) atColonBody() bool {
	if p.kind != colon {
		return false
	}
	after := p.peek()
	return after.atLineStart || after.kind.endsLine()
}

// rejectColonBody reports a Python-style block and bails out. This error
// replaces the one for a preceding `def`, which cannot be fixed separately.
func (p *parser) rejectColonBody() {
	at := p.span()
	if last := len(p.tree.Faults) - 1; last >= 0 {
		if fault := p.tree.Faults[last]; fault.Detail == string(grammar.ForeignFunctionKeyword) && fault.Node.Span.End == 0 {
			p.tree.Faults, at = p.tree.Faults[:last], fault.Span
		}
	}
	p.reportForeign(grammar.ForeignColonBody, at, nil)
	p.bailOut()
}
