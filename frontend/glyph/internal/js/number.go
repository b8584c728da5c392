package js

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// String returns the shortest text that parses as n, in JavaScript's format.
func (n Number) String() string {
	f := float64(n)
	switch size := math.Abs(f); {
	case f == 0:
		return "0"
	case math.IsNaN(f):
		return "NaN"
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	case 1e-6 <= size && size < 1e21:
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
	return strings.Replace(strconv.FormatFloat(f, 'e', -1, 64), "e-0", "e-", 1)
}

// ToFixed is `n.toFixed(digits)`, which rounds an exact half away from zero.
func (n Number) ToFixed(digits int) string {
	size := math.Abs(float64(n))
	if !(size < 1e21) {
		return n.String()
	}
	text := new(big.Rat).SetFloat64(size).FloatString(digits)
	if n < 0 {
		return "-" + text
	}
	return text
}

// isFinite is `Number.isFinite(n)`.
func (n Number) isFinite() bool { return math.Abs(float64(n)) <= math.MaxFloat64 }

// IsInteger is `Number.isInteger(n)`.
func (n Number) IsInteger() bool { return n.isFinite() && float64(n) == math.Trunc(float64(n)) }

// IsValidIndex reports whether n is an integer in [0, length).
func (n Number) IsValidIndex(length int) bool { return n.IsInteger() && 0 <= n && n < Number(length) }

// Int truncates n to an int, with 0 for NaN. It saturates at ±2^26, which
// exceeds any length that [MaxBytes] allows.
func (n Number) Int() int {
	if math.IsNaN(float64(n)) {
		return 0
	}
	return int(max(min(n, 1<<26), -1<<26))
}

// Int32 is `n | 0`.
func (n Number) Int32() int32 {
	switch {
	case math.Abs(float64(n)) < 1<<62:
		return int32(int64(n))
	case !n.isFinite():
		return 0
	}
	return int32(int64(math.Mod(float64(n), 1<<32)))
}

// Remainder is `n % divisor`.
func (m *Machine) Remainder(n, divisor Number) Number {
	if 0 < n && n < 1<<62 && 0 < divisor && divisor < 1<<62 && n.IsInteger() && divisor.IsInteger() {
		return Number(int64(n) % int64(divisor))
	}
	// math.Mod iterates once for each bit between the two exponents.
	_, high := math.Frexp(float64(n))
	_, low := math.Frexp(float64(divisor))
	m.ChargeSteps(max(high-low, 0))
	return Number(math.Mod(float64(n), float64(divisor)))
}

// ToNumber is `Number(s)`.
func (m *Machine) ToNumber(s String) Number {
	m.ChargeSteps(len(s.key))
	text := strings.TrimFunc(s.key, IsSpace)
	switch text {
	case "":
		return 0
	case "Infinity", "+Infinity":
		return Number(math.Inf(1))
	case "-Infinity":
		return Number(math.Inf(-1))
	}
	if len(text) > 2 && text[0] == '0' && strings.Contains("xXoObB", text[1:2]) && !strings.Contains(text, "_") {
		m.ChargeBigInt(4 * len(text))
		if integer, ok := new(big.Int).SetString(text, 0); ok {
			f, _ := integer.Float64()
			return Number(f)
		}
	} else if strings.Trim(text, "0123456789+-.eE") == "" {
		// Out of range is an infinity in both languages.
		if f, err := strconv.ParseFloat(text, 64); err == nil || math.IsInf(f, 0) {
			return Number(f)
		}
	}
	return Number(math.NaN())
}
