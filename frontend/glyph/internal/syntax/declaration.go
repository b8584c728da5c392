package syntax

import (
	"strings"

	"github.com/surelint/surelint/frontend/glyph/grammar"
	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

func (p *parser) parseDeclaration() *ir.Node {
	n, indent := p.startNode(ir.Bad), p.indent
	p.acceptFlag(kwPub, n, ir.Public)
	if p.isWord("export") {
		p.parseExport(n)
	}
	switch p.kind {
	case kwModule:
		p.parseModuleDecl(n)
	case kwImport:
		p.parseImport(n)
	case kwAsync, kwFn, kwComponent:
		p.parseFunction(n, indent)
	case kwResource, kwType:
		p.parseTypeDecl(n)
	case kwInterface:
		p.parseInterfaceDecl(n)
	case kwConst:
		p.parseConst(n)
	default:
		p.parseForeignDeclaration(n, indent)
	}
	return p.finishNode(n)
}

func (p *parser) parseModuleDecl(n *ir.Node) {
	if p.tree.Root.First != nil || n.Has(ir.Public) {
		p.failUnexpected("a declaration: `module` comes once, first in the file")
		return
	}
	n.Kind = ir.ModuleDecl
	p.next()
	p.parseModulePath(n)
	p.expectEndOfLine()
}

func (p *parser) expectEndOfLine() {
	if !p.kind.endsLine() && p.kind != semicolon {
		p.failMissing("the end of the line")
	}
}

// parseModulePath parses a module path as the name of n. An import path may be
// relative or have an npm scope.
func (p *parser) parseModulePath(n *ir.Node) {
	start := p.start
	if n.Kind == ir.Import {
		p.accept(at)
	}
	for more := true; more; more = p.accept(slash) {
		if n.Kind != ir.Import || !p.accept(dot) && !p.accept(dotDot) {
			p.parseHyphenatedName("a module path")
		}
	}
	p.setNameFrom(n, start)
	if strings.ContainsAny(n.Name, " \t") {
		n.Name = strings.Join(strings.Fields(n.Name), "")
	}
	if strings.HasPrefix(n.Name, ".") || strings.Contains(n.Name, "/.") {
		p.reportError(ir.RelativeImport, n.NameSpan, "").Node = n
		p.markError()
	}
}

func (p *parser) parseImport(n *ir.Node) {
	if n.Has(ir.Public) {
		p.reportError(ir.UnexpectedToken, span(int(n.Span.Start), p.prevEnd), "an import, which cannot be public")
	}
	n.Kind = ir.Import
	p.next()
	if p.parseForeignImport(n) {
		return
	}
	p.parseModulePath(n)
	switch {
	case p.kind == lbrace:
		p.parseList(n, ir.Target, lbrace, (*parser).parseImportName)
		p.checkDefaultImport(n)
	case p.accept(kwAs):
		irbuild.Add(n, ir.Target, p.parseImportAlias(p.startNode(ir.ImportName), ir.Namespace))
	default:
		p.bindNamespace(n)
	}
	p.expectEndOfLine()
}

// bindNamespace binds an import's module to the last segment of its path.
func (p *parser) bindNamespace(n *ir.Node) {
	if n.Name == "" {
		return
	}
	name := p.startNodeAt(ir.ImportName, 0)
	name.Name, name.Flags = n.Name[strings.LastIndexByte(n.Name, '/')+1:], ir.Namespace
	name.Span, name.NameSpan = n.NameSpan, n.NameSpan
	irbuild.Add(n, ir.Target, name)
}

func (p *parser) parseImportName() *ir.Node {
	n := p.startNode(ir.ImportName)
	if p.isWord("default") && p.peek().kind == kwAs {
		p.next()
		p.next()
		return p.parseImportAlias(n, ir.Default)
	}
	p.parseDeclaredName(n, "an imported name")
	if p.kind == kwAs {
		p.failMissing("`,` or `}`, since an imported name cannot be renamed")
	}
	return p.finishNode(n)
}

func (p *parser) parseImportAlias(n *ir.Node, flag ir.Flags) *ir.Node {
	n.Flags |= flag | ir.Renamed
	p.parseDeclaredName(n, "a name after `as`")
	return p.finishNode(n)
}

func (p *parser) checkDefaultImport(n *ir.Node) {
	for name := n.First; name != nil && n.First != n.Last; name = name.Next {
		if name.Has(ir.Default) {
			p.reportError(ir.UnexpectedToken, name.Span, "one of several names: `default as` must be the only name in its braces")
		}
	}
}

func (p *parser) parseFunction(n *ir.Node, indent int) {
	n.Kind = ir.Func
	if p.accept(kwComponent) {
		n.Flags |= ir.Component
	} else {
		p.parseFnKeyword(n)
	}
	p.parseDeclaredName(n, "the function's name")
	// If the `(` is missing, the name may have merged with the first parameter's.
	p.mayMissBinding = p.kind != lparen && p.kind != less
	p.parseTypeParameters(n)
	p.parseSignature(n, (*parser).parseParameter)
	p.parseFunctionBody(n, indent)
}

// parseFnKeyword consumes `fn` or `async fn`.
func (p *parser) parseFnKeyword(n *ir.Node) {
	p.acceptFlag(kwAsync, n, ir.Async)
	if p.kind == ident && isForeignFunctionKeyword(p.text()) {
		p.consumeForeignToken(grammar.ForeignFunctionKeyword, n)
	} else {
		p.expect(kwFn)
	}
}

func (p *parser) parseTypeParameters(n *ir.Node) {
	if p.kind == less {
		p.parseAngleList(n, ir.TypeParameter, (*parser).parseTypeParameter)
	}
}

func (p *parser) parseTypeParameter() *ir.Node {
	n := p.startNode(ir.TypeParam)
	p.parseDeclaredName(n, "a type parameter")
	p.parseTypeAnnotation(n)
	p.parseExtendsBound(n)
	if p.mode == Library && p.accept(assign) {
		irbuild.Add(n, ir.Value, p.parseType())
	}
	return p.finishNode(n)
}

// parseTypeAnnotation parses `: T` into n, if it is there.
func (p *parser) parseTypeAnnotation(n *ir.Node) {
	if p.accept(colon) {
		irbuild.Add(n, ir.Declared, p.parseType())
	}
}

func (p *parser) parseSignature(n *ir.Node, parameter func(*parser) *ir.Node) {
	p.parseList(n, ir.Parameter, lparen, parameter)
	if p.kind == colon && !p.atColonBody() {
		p.consumeForeignToken(grammar.ForeignColonResult, n)
	} else if !p.accept(arrow) {
		return
	}
	if p.kind == lbrace && n.Kind != ir.TypeFunc && !p.looksLikeFields(p.scanner) && p.peek().kind != rbrace {
		p.reportAtToken(ir.MissingToken, "the result type")
		p.markError()
		return
	}
	irbuild.Add(n, ir.Result, p.parseType())
}

// looksLikeFields reports whether the brace at s opens a record type.
func (p *parser) looksLikeFields(s scanner) bool {
	s = s.peek()
	s.skipNewlines()
	after := s.peek().kind
	return s.kind.isWord() && (after == colon || after == question && s.byteAt(s.end+1) == ':')
}

func (p *parser) parseParameter() *ir.Node {
	n := p.startNode(ir.Param)
	if p.kind == kwOwned && p.peek().kind != colon {
		p.acceptFlag(kwOwned, n, ir.Owned)
	}
	if p.mode == Library {
		p.acceptFlag(ellipsis, n, ir.Variadic)
	}
	p.parseDeclaredName(n, "a parameter's name")
	if p.mode == Library {
		p.acceptFlag(question, n, ir.Optional)
	} else if p.kind == question {
		p.rejectForeign(grammar.ForeignOptionalParameter)
	}
	if p.kind == comma || p.kind == rparen {
		p.failMissing("`:` and the parameter's type")
	}
	p.expect(colon)
	irbuild.Add(n, ir.Declared, p.parseType())
	p.rejectDefaultValue()
	return p.finishNode(n)
}

func (p *parser) parseTypeDecl(n *ir.Node) {
	n.Kind = ir.TypeDecl
	p.acceptFlag(kwResource, n, ir.Resource)
	keyword := p.start
	p.expect(kwType)
	p.parseDeclaredName(n, "the type's name")
	p.parseTypeParameters(n)
	switch {
	case p.mode == Library && p.kind.endsLine():
		return
	case p.isWord("struct") && p.peek().kind == lbrace:
		p.next()
		p.reportForeign(grammar.ForeignStruct, span(keyword, p.prevEnd), n)
		p.bailOut()
	}
	p.expect(assign)
	p.skipNewlines()
	irbuild.Add(n, ir.Declared, p.parseTypeDefinition())
	if p.accept(kwWhere) {
		irbuild.Add(n, ir.Condition, p.parseExpression())
	}
}

func (p *parser) parseInterfaceDecl(n *ir.Node) {
	n.Kind = ir.TypeDecl
	n.Flags |= ir.Interface
	p.next()
	p.parseDeclaredName(n, "the interface's name")
	p.parseTypeParameters(n)
	if p.isWord("extends") {
		p.rejectForeign(grammar.ForeignInheritance)
	}
	members := p.startNode(ir.TypeRecord)
	members.Flags = ir.Interface
	g := p.openGroup(lbrace, p.indent)
	for p.hasMoreItems(g) {
		irbuild.Add(members, ir.Element, p.parseInterfaceMember())
		p.accept(comma)
	}
	p.closeGroup(g)
	irbuild.Add(n, ir.Declared, p.finishNode(members))
}

func (p *parser) parseInterfaceMember() *ir.Node {
	n := p.startNode(ir.FieldDecl)
	p.parseMemberAnnotations(n)
	if p.kind != kwFn && (p.kind != kwAsync || p.mode != Library) {
		return p.parseFieldInto(n)
	}
	method := p.startNode(ir.TypeFunc)
	n.Flags |= ir.Method
	p.parseFnKeyword(method)
	p.parseDeclaredName(n, "the method's name")
	if p.mode == Library {
		p.parseTypeParameters(method)
	}
	p.parseSignature(method, (*parser).parseParameter)
	irbuild.Add(n, ir.Declared, p.finishNode(method))
	p.finishNode(n)
	p.recoverSemicolonAsComma()
	return n
}

func (p *parser) parseConst(n *ir.Node) {
	n.Kind = ir.Let
	n.Flags |= ir.Const
	p.next()
	p.parseBinding(n)
}
