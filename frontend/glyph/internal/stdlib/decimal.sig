// since 0.1.28

pub interface Decimal {
  fn add(other: Decimal) -> Decimal
  fn sub(other: Decimal) -> Decimal
  fn mul(other: Decimal) -> Decimal
  fn div(other: Decimal, scale: number) -> Decimal
  fn round(scale: number) -> Decimal
  fn neg() -> Decimal
  fn abs() -> Decimal
  fn cmp(other: Decimal) -> number
  fn eq(other: Decimal) -> bool
  fn is_zero() -> bool
  fn is_negative() -> bool
  fn scale() -> number
  fn to_string() -> string
  fn to_number() -> number
}

pub const zero: Decimal
pub fn decimal(text: string) -> Result<Decimal, string>
pub fn from_int(units: number, scale: number) -> Decimal
