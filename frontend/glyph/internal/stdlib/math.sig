// since 0.1.19

pub const E: number
pub const PI: number
pub fn abs(x: number) -> number
pub fn ceil(x: number) -> number
pub fn floor(x: number) -> number
pub fn round(x: number) -> number
pub fn sign(x: number) -> number
pub fn sqrt(x: number) -> number
pub fn trunc(x: number) -> number
pub fn imul(a: number, b: number) -> int // since 0.1.20
pub fn max(a: number, b: number) -> number
pub fn min(a: number, b: number) -> number
pub fn clamp(x: number, low: number, high: number) -> number
pub fn pow(base: number, exponent: number) -> number
