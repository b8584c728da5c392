// since 0.1.17

import std/bytes { Bytes }

pub fn sha1(input: string) -> string // since 0.1.78
pub fn sha256(input: string) -> string
pub fn sha512(input: string) -> string
pub fn sha1_bytes(input: Bytes) -> Bytes // since 0.1.78
pub fn sha256_bytes(input: Bytes) -> Bytes // since 0.1.78
pub fn sha512_bytes(input: Bytes) -> Bytes // since 0.1.78
pub fn hmac_sha1(key: string, input: string) -> string // since 0.1.78
pub fn hmac_sha256(key: string, input: string) -> string
pub fn hmac_sha512(key: string, input: string) -> string // since 0.1.78
pub fn hmac_sha1_bytes(key: Bytes, input: Bytes) -> Bytes // since 0.1.78
pub fn hmac_sha256_bytes(key: Bytes, input: Bytes) -> Bytes // since 0.1.78
pub fn hmac_sha512_bytes(key: Bytes, input: Bytes) -> Bytes // since 0.1.78
pub fn random_bytes(count: int) -> Bytes // since 0.1.78
pub fn random_hex(count: int) -> string
pub fn random_uuid() -> string
pub fn timing_safe_equal(a: Bytes, b: Bytes) -> bool // since 0.1.78
