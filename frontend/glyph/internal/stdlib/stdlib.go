// Package stdlib is Glyph's standard library: the signatures that the checker
// reads and the implementation that the interpreter calls.
//
// Module std/x is declared in x.sig and implemented in x.go, as one switch over
// its function names, so nothing is built at start-up. No code here accesses a
// file, the network, a process, the clock or the environment: a function that
// would, or whose result cannot be reproduced exactly, aborts the evaluation.
//
// A .sig file contains Glyph declarations without bodies, with these additions:
//
//   - `name?: T` is an optional parameter, and `...name: T` is variadic.
//     `<K = string>` is a type parameter with a default.
//   - `type Name` with no `=` is an opaque host type. With @open, accesses to
//     its members are not checked.
//   - An `interface` is a record with methods. @mutates marks a method that
//     mutates its receiver, and @static one that is called on the type's name.
//   - The variants of a union marked @qualified are members of its name:
//     `fs.ErrorKind.NotFound`.
//   - An alias of a scalar marked @named keeps its name in messages.
//   - In a string union marked `@grown "x"`, the literals from x on were added
//     later, so an exhaustive match may omit them.
//   - `any` is a type that Glyph cannot express, and is never checked.
//     `Awaitable<T>` accepts a T or a promise of one. `NoInfer<K>` is K, but
//     does not determine it. `StringKey<K>` is K if that is a string type, and
//     otherwise string.
//
// A comment gives the releases that have the line it ends, or on a file's first
// line those that have the module: `// since 0.1.79, before 0.1.80`. Either bound
// may be omitted. A declaration or member that changed has consecutive lines, one
// for each form. A range of releases gets the first form that all of them have, or
// else the last that any has, so the last form must accept what the others do.
package stdlib
