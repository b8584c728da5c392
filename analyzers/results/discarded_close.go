package results

import (
	"slices"

	"github.com/surelint/surelint/analyzers/rule/resource"
	"github.com/surelint/surelint/frontend/ir"
)

// isHarmlessClose reports whether statement, which closes the value closed, cannot lose data unnoticed.
func (e *exemptions) isHarmlessClose(statement, closed *ir.Node) bool {
	usage, variable := e.getUsage(statement), closed.Symbol
	return !e.isOpenForWriting(closed) || usage.hasCheckedClose[variable] || usage.isSyncedAt(closed, statement) ||
		usage.isTemporary[variable] && isTeardown(statement) || isOnErrorPath(statement) ||
		e.isSafeCompressor(closed) || usage.isUnwritten(closed, statement)
}

// isOpenForWriting reports whether closing n may flush written data.
func (e *exemptions) isOpenForWriting(n *ir.Node) bool {
	origins := e.getUsage(n).findOrigins(n)
	if slices.ContainsFunc(origins, func(origin *ir.Node) bool { return resource.IsOpenedForWriting(e.pass, origin) }) {
		return true
	}
	isWriteOnly := hasMethod(n, "Write") && !hasMethod(n, "Read") || getTypeAddress(n) == "archive/zip::Writer" || getTypeAddress(n) == "mime/multipart::Writer"
	isPipe := getTypeAddress(n) == "io::PipeWriter" || slices.ContainsFunc(origins, func(origin *ir.Node) bool { return resolveCallee(origin).isNamed("StdinPipe") })
	// If the writer has Commit, that saves the data, and Close only releases it.
	if !isWriteOnly || isPipe || hasMethod(n, "Commit") {
		return false
	}
	// Code that did not create the writer and cannot return an error only signals the end of a stream.
	isCreatedHere := len(origins) > 0 && !isInGoroutine(n)
	return isCreatedHere || canReturnError(n) || isTeardown(n.Enclosing(ir.ExprStmt)) && canReturnError(n.Enclosing(ir.Lambda))
}

// isUnwritten reports whether the local variable file is opened only to create it
// or to use its descriptor, so that the statement closing has no data to flush.
func (u *usage) isUnwritten(file, closing *ir.Node) bool {
	variable := file.Symbol
	if !variable.Is(ir.VarSymbol) || !variable.Has(ir.Local) || u.mayBeWritten[variable] ||
		slices.ContainsFunc(u.assignedValues[variable], func(value *ir.Node) bool { return !value.Is(ir.Call) }) {
		return false
	}
	return u.hasMetadataUse[variable] || !isTeardown(closing)
}
