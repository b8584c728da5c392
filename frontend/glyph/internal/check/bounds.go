package check

import (
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/ir"
)

// sinceKeyBound is the first release that restricts the key type of a Record.
const sinceKeyBound = "0.1.235"

// application is a TypeName that applies a generic type to arguments.
type application struct {
	node    *ir.Node
	generic *entity
}

// recordApplication defers the check of n's arguments, because a bound may
// refer to a type that is not defined yet.
func (c *Checker) recordApplication(n *ir.Node, generic *entity, argumentCount int) {
	if argumentCount == 0 || generic == nil || argumentCount != len(generic.params) || c.isLibrary || c.suppressErrors {
		return
	}
	if generic.Has(ir.InProject) || ir.KindOf(generic.Type) == ir.MapType || generic.Name == "HtmlElement" && !c.releases.IsOpen() {
		c.applications = append(c.applications, application{n, generic})
	}
}

func (c *Checker) checkApplications() {
	for _, a := range c.applications {
		first := a.node.Child(ir.TypeArgument)
		fault := ir.Fault{Kind: ir.UnsatisfiedBound, Node: first, Symbol: &a.generic.Symbol, Actual: first.Type}
		switch {
		case a.generic.Has(ir.InProject):
			a.generic.complete()
			c.checkWrittenBounds(a.node, &a.generic.Symbol, a.generic.params)
		case a.generic.Name == "HtmlElement":
			if !mayBeHTMLTag(getType(first)) {
				fault.Detail = "an HTML tag name"
				c.report(fault)
			}
		case !mayBeMapKey(getType(first)):
			fault.Detail, fault.Since = "a string or number type", sinceKeyBound
			c.report(fault)
		}
	}
}

// htmlTags are the elements of the HTML standard, each between spaces.
const htmlTags = " a abbr address area article aside audio b base bdi bdo blockquote body br button canvas caption cite code" +
	" col colgroup data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure footer form" +
	" h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe img input ins kbd label legend li link main map mark menu" +
	" meta meter nav noscript object ol optgroup option output p picture pre progress q rp rt ruby s samp script search" +
	" section select slot small source span strong style sub summary sup table tbody td template textarea tfoot th thead" +
	" time title tr track u ul var video wbr "

func mayBeHTMLTag(t *types.Type) bool {
	if !t.Apparent().IsResolved() {
		return true
	}
	return t.Apparent().IsLiteralUnion() && !slices.ContainsFunc(t.Set().Variants, func(tag ir.Variant) bool {
		return !strings.Contains(htmlTags, " "+tag.Name+" ")
	})
}

func mayBeMapKey(t *types.Type) bool {
	t = t.Apparent()
	return !t.IsResolved() || t == types.Never || t.Kind() == ir.StringType || t.Kind() == ir.NumberType
}

// checkWrittenBounds checks the type arguments of the TypeName or Call n against the bounds of params.
func (c *Checker) checkWrittenBounds(n *ir.Node, generic *ir.Symbol, params []ir.Type) {
	if !slices.ContainsFunc(params, func(param ir.Type) bool { return types.FromIR(param).Bound() != nil }) {
		return
	}
	arguments := slices.Collect(n.Children(ir.TypeArgument))
	argumentTypes := make([]ir.Type, len(arguments))
	for i, argument := range arguments {
		argumentTypes[i] = argument.Type
	}
	for i, argument := range arguments[:min(len(arguments), len(params))] {
		bound := types.Substitute(types.FromIR(params[i]).Bound(), params, argumentTypes)
		if rejected, since := types.IsRejected(getType(argument), bound); rejected {
			c.report(ir.Fault{
				Kind: ir.UnsatisfiedBound, Node: argument, Name: params[i].String(), Symbol: generic,
				Expected: bound, Actual: argument.Type, Since: since,
			})
		}
	}
}
