package facts

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
)

// gobPrefix starts data that is not JSON.
const gobPrefix = "\x00"

// encode uses JSON if that preserves fact. Equal facts then have equal data in
// every process, which gob does not guarantee: it numbers types in order of first use.
func encode(fact analysis.Fact) (string, error) {
	if data, err := json.Marshal(fact); err == nil {
		if decoded, err := decode(reflect.TypeOf(fact), string(data)); err == nil && reflect.DeepEqual(decoded, fact) {
			return string(data), nil
		}
	}
	data := bytes.NewBufferString(gobPrefix)
	if err := gob.NewEncoder(data).Encode(fact); err != nil {
		return "", fmt.Errorf("cannot encode a fact of type %T: %w", fact, err)
	}
	return data.String(), nil
}

type decodeKey struct {
	factType reflect.Type
	data     string
}

// decodedFacts caches each distinct fact. Most facts are one of a few values.
var decodedFacts sync.Map // decodeKey → analysis.Fact

// decode returns a fact that callers share, and so must not modify.
func decode(factType reflect.Type, data string) (fact analysis.Fact, err error) {
	key := decodeKey{factType, data}
	if cached, ok := decodedFacts.Load(key); ok {
		return cached.(analysis.Fact), nil
	}
	fact = reflect.New(factType.Elem()).Interface().(analysis.Fact)
	if gobData, isGob := strings.CutPrefix(data, gobPrefix); isGob {
		err = gob.NewDecoder(strings.NewReader(gobData)).Decode(fact)
	} else {
		err = json.Unmarshal([]byte(data), fact)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot decode a fact of type %s: %w", factType, err)
	}
	decodedFacts.Store(key, fact)
	return fact, nil
}

// hasTypeName reports whether name is the result of [formatType] for factType.
func hasTypeName(factType reflect.Type, name string) bool {
	path, ok := strings.CutSuffix(name, factType.Elem().Name())
	return ok && len(path) > 0 && path[:len(path)-1] == factType.Elem().PkgPath() && path[len(path)-1] == '.'
}

func formatType(factType reflect.Type) string {
	return factType.Elem().PkgPath() + "." + factType.Elem().Name()
}
