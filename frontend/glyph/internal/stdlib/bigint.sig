// since 0.1.198

pub fn from_number(n: number) -> Result<bigint, string>
pub fn to_number(b: bigint) -> Result<number, string>
