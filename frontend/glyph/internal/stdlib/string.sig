pub fn char_at(text: string, index: number) -> Option<string> // since 0.1.161
pub fn chars(text: string) -> Array<string> // since 0.1.298
pub fn code_point_at(text: string, index: number) -> Option<int> // since 0.1.161
pub fn contains(text: string, part: string) -> bool
pub fn starts_with(text: string, part: string) -> bool
pub fn ends_with(text: string, part: string) -> bool
pub fn from(item: unknown) -> string
pub fn index_of(text: string, part: string, from?: number) -> Option<int> // since 0.1.47
pub fn join(parts: Array<string>, separator: string) -> string
pub fn len(text: string) -> int
pub fn lower(text: string) -> string
pub fn upper(text: string) -> string
pub fn trim(text: string) -> string
pub fn trim_start(text: string) -> string // since 0.1.47
pub fn trim_end(text: string) -> string // since 0.1.47
pub fn pad_start(text: string, width: number, pad?: string) -> string // since 0.1.47
pub fn pad_end(text: string, width: number, pad?: string) -> string // since 0.1.47
pub fn repeat(text: string, count: number) -> string // since 0.1.47
pub fn replace_all(text: string, from: string, to: string) -> string // since 0.1.47
pub fn slice(text: string, start: number, end?: number) -> string // since 0.1.47
pub fn split(text: string, separator: string) -> Array<string>
