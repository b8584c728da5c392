// since 0.1.128

import std/url { Url }

pub type Element
pub type HtmlElement<Tag> = any // since 0.1.210

pub fn element_by_id(id: string) -> Option<Element>
pub fn location() -> Url
pub fn set_title(text: string) -> void
pub fn title() -> string
