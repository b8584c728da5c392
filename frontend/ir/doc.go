// Package ir is the typed tree that Glyph and Go are both lowered to, and that
// every rule reads.
//
// There is one node type. A node's [Kind] says what it is, and its [Role] says
// which slot of its parent it fills, so a tree recovered from broken source is
// simply one with slots missing. Glyph's parser builds these nodes directly and
// its checker annotates them in place: nothing is converted between stages. The
// price is that the compiler does not know which roles a kind has; the comments
// on the kinds are the contract.
//
// A frontend records each syntax, resolution or type error as a [Fault], and a
// rule turns it into a message and fixes. A nil Type or Symbol means "unknown",
// and a rule must not report on it.
//
// Nodes belong to their [Unit] and may be reused once its analyzers have
// run. Keep spans and strings, never nodes.
package ir
