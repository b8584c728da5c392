package user

import (
	"go/constant"
	"shapes"
)

func _(s shapes.Shape, c shapes.Colour) {
	switch s.(type) { // want `^Square$`
	}
	switch c { // want `^open$`
	}
	switch constant.Int { // want `^Unknown Bool String Int Float Complex \(external\)$`
	}
}
