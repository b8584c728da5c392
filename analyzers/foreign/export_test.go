package foreign

import "strings"

// Translation is the part of a table entry that appears in a diagnostic.
type Translation struct{ From, Glyph, Differs string }

// MatchesMessage reports whether message was produced by this entry.
func (r Translation) MatchesMessage(message string) bool {
	before, after, _ := strings.Cut(r.Glyph, namePlaceholder)
	return strings.Contains(message, " is "+r.From+"; Glyph writes `"+before) && strings.HasSuffix(message, after+"`")
}

// ListTranslations returns the whole table.
func ListTranslations() []Translation {
	var entries []Translation
	for _, r := range listTranslations() {
		entries = append(entries, Translation{r.from, r.glyph, r.differs})
	}
	return entries
}
