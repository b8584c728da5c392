// since 0.1.17

import std/taint { Trusted }

@named
pub type Pattern = string // since 0.1.299
@named
pub type Template = string // since 0.1.300
pub type Regex // since 0.1.299
pub type RegexError = { message: string } // since 0.1.299

pub fn escape(text: string) -> Pattern // since 0.1.296
pub fn from_trusted(pattern: Trusted<string>) -> Result<Regex, RegexError> // since 0.1.299

pub fn matches(pattern: Pattern, text: string) -> bool
pub fn find_first(pattern: Pattern, text: string) -> string
pub fn find_all(pattern: Pattern, text: string) -> Array<string>
pub fn captures(pattern: Pattern, text: string) -> Array<string>
pub fn split(pattern: Pattern, text: string) -> Array<string>
pub fn captures_all(pattern: Pattern, text: string) -> Array<Array<string>> // since 0.1.48
pub fn replace_all(pattern: Pattern, text: string, replacement: string) -> string
pub fn replace_all_literal(pattern: Pattern, text: string, replacement: string) -> string // since 0.1.296, before 0.1.301
pub fn replace_all_template(pattern: Pattern, text: string, template: Template) -> string // since 0.1.300

pub fn matches_with(regex: Regex, text: string) -> bool // since 0.1.299
pub fn find_first_with(regex: Regex, text: string) -> string // since 0.1.299
pub fn find_all_with(regex: Regex, text: string) -> Array<string> // since 0.1.299
pub fn captures_with(regex: Regex, text: string) -> Array<string> // since 0.1.299
pub fn split_with(regex: Regex, text: string) -> Array<string> // since 0.1.299
pub fn captures_all_with(regex: Regex, text: string) -> Array<Array<string>> // since 0.1.299
pub fn replace_all_with(regex: Regex, text: string, replacement: string) -> string // since 0.1.299
pub fn replace_all_literal_with(regex: Regex, text: string, replacement: string) -> string // since 0.1.299, before 0.1.301
pub fn replace_all_template_with(regex: Regex, text: string, template: Template) -> string // since 0.1.300
