package report

import (
	"github.com/surelint/surelint/driver/diagnostic"
)

// The parts of SARIF 2.1.0 that are printed.
type (
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID      string    `json:"id"`
		Name    string    `json:"name,omitempty"`
		Short   sarifText `json:"shortDescription"`
		Full    sarifText `json:"fullDescription"`
		Help    sarifText `json:"help"`
		HelpURI string    `json:"helpUri,omitempty"`
		Default struct {
			Level diagnostic.Severity `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifText struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   diagnostic.Severity `json:"level"`
		Message sarifText           `json:"message"`
	}
	sarifResult struct {
		RuleID       string              `json:"ruleId"`
		RuleIndex    int                 `json:"ruleIndex"`
		Level        diagnostic.Severity `json:"level"`
		Message      sarifText           `json:"message"`
		Locations    [1]sarifLocation    `json:"locations"`
		Fingerprints struct {
			V1 string `json:"surelint/v1"`
			// LineHash is the only key that GitHub reads.
			LineHash string `json:"primaryLocationLineHash"`
		} `json:"partialFingerprints"`
		Fixes      []sarifFix             `json:"fixes,omitempty"`
		Related    []sarifRelatedLocation `json:"relatedLocations,omitempty"`
		Properties struct {
			URL string `json:"url"`
		} `json:"properties,omitzero"`
	}
	sarifRelatedLocation struct {
		// ID keeps equal locations distinct, as the schema requires.
		ID int `json:"id"`
		sarifLocation
		Message sarifText `json:"message"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact sarifArtifact `json:"artifactLocation"`
			Region   sarifRegion   `json:"region"`
		} `json:"physicalLocation"`
		Logical []sarifLogical `json:"logicalLocations,omitempty"`
	}
	sarifLogical struct {
		Name string `json:"fullyQualifiedName"`
	}
	sarifArtifact struct {
		URI string `json:"uri"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
	sarifFix struct {
		Description sarifText     `json:"description"`
		Changes     []sarifChange `json:"artifactChanges"`
	}
	sarifChange struct {
		Artifact     sarifArtifact      `json:"artifactLocation"`
		Replacements []sarifReplacement `json:"replacements"`
	}
	sarifReplacement struct {
		Deleted  sarifRegion `json:"deletedRegion"`
		Inserted sarifText   `json:"insertedContent"`
	}
)
