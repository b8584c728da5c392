// since 0.1.296

import std/taint { Trusted }

pub type Html // since 0.1.299
@named
pub type Markup = string // since 0.1.300

pub fn escape(text: string) -> string
pub fn text(content: string) -> Html // since 0.1.299
pub fn markup(source: Markup) -> Html // since 0.1.300
pub fn raw(source: Trusted<string>) -> Html // since 0.1.299
pub fn join(parts: Array<Html>) -> Html // since 0.1.299
