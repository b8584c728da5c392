pub fn to_string(n: number) -> string
pub fn parse(text: string) -> Result<number, string>
