// since 0.1.78

@open
pub type Bytes
pub type BytesError = { message: string, index: number }

pub const empty: Bytes
pub fn concat(a: Bytes, b: Bytes) -> Bytes
pub fn equals(a: Bytes, b: Bytes) -> bool
pub fn from_array(xs: Array<number>) -> Result<Bytes, BytesError>
pub fn from_base32(encoded: string) -> Result<Bytes, BytesError>
pub fn from_base64(encoded: string) -> Result<Bytes, BytesError>
pub fn from_base64url(encoded: string) -> Result<Bytes, BytesError>
pub fn from_hex(encoded: string) -> Result<Bytes, BytesError>
pub fn from_text(text: string) -> Bytes
pub fn get(b: Bytes, index: number) -> Option<int>
pub fn index_of(b: Bytes, part: Bytes) -> Option<int>
pub fn join(parts: Array<Bytes>) -> Bytes
pub fn len(b: Bytes) -> int
pub fn slice(b: Bytes, start: number, end?: number) -> Bytes
pub fn starts_with(b: Bytes, prefix: Bytes) -> bool
pub fn to_array(b: Bytes) -> Array<int>
pub fn to_base32(b: Bytes) -> string
pub fn to_base64(b: Bytes) -> string
pub fn to_base64url(b: Bytes) -> string
pub fn to_hex(b: Bytes) -> string
pub fn to_text(b: Bytes) -> Result<string, BytesError>
