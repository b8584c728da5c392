package stdlib

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

// callTime implements the date arithmetic of std/time, in UTC.
func (c call) callTime() js.Value {
	switch c.name {
	case "now", "sleep", "debounce":
		return c.abortSideEffect()
	case "ms":
		return c.NewObjectWith(js.Field{Key: "ms", Value: c.numberArg(0)})
	case "add_days":
		return c.numberArg(0) + js.Number(float64(c.numberArg(1)*86_400_000))
	case "add_hours":
		return c.numberArg(0) + js.Number(float64(c.numberArg(1)*3_600_000))
	case "year":
		return js.Number(c.timeArg().Year())
	case "month":
		return js.Number(c.timeArg().Month())
	case "day":
		return js.Number(c.timeArg().Day())
	case "format_iso":
		c.ChargeSteps(20)
		return c.NewString(c.timeArg().Format("2006-01-02T15:04:05.000Z"))
	case "parse_iso":
		c.ChargeSteps(50 + 4*c.stringArg(0).Len())
		return c.newOption(parseInstant(c.stringArg(0).Key()))
	}
	return c.abortUnsupported()
}

func (c call) timeArg() time.Time {
	ms := float64(c.numberArg(0))
	t := time.UnixMilli(int64(ms)).UTC()
	if !(math.Abs(ms) < 1e15) || t.Year() < 0 || t.Year() > 9999 {
		js.AbortUnsupported("a date outside the years 0 to 9999")
	}
	return t
}

var instantPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d{4}-\d\d-\d\d)(?:T(\d\d):(\d\d)(?::(\d\d)(?:\.(\d+))?)?(?:Z|([+-])(\d\d):(\d\d)))?$`)
})

// parseInstant reads a date, or a date and time with its offset.
func parseInstant(text string) (ms js.Value, ok bool) {
	parts := instantPattern().FindStringSubmatch(text)
	if parts == nil {
		return nil, false
	}
	pastMidnight := parts[2] == "24" && strings.Trim(parts[3]+parts[4]+parts[5], "0") != ""
	parts[5] = (parts[5] + "000")[:3]
	part := func(i int) time.Duration {
		n, _ := strconv.Atoi(parts[i]) // An omitted part is zero.
		return time.Duration(n)
	}
	day, err := time.Parse(time.DateOnly, parts[1])
	clock := part(2)*time.Hour + part(3)*time.Minute + part(4)*time.Second + part(5)*time.Millisecond
	offset := part(7)*time.Hour + part(8)*time.Minute
	if err != nil || part(2) > 24 || pastMidnight || max(part(3), part(4), part(8)) > 59 || part(7) > 23 {
		return nil, false
	}
	if parts[6] == "-" {
		offset = -offset
	}
	return js.Number(day.Add(clock - offset).UnixMilli()), true
}
