// since 0.1.19

pub fn base64_decode(encoded: string) -> string
pub fn base64url_decode(encoded: string) -> string
pub fn hex_decode(encoded: string) -> string
pub fn base64_encode(text: string) -> string
pub fn base64url_encode(text: string) -> string
pub fn hex_encode(text: string) -> string
