pub fn parse<T = unknown>(text: string) -> Result<T, Array<Issue>>
pub fn parse_with<T>(text: string, schema: Schema<T>) -> Result<T, Array<Issue>>
pub fn stringify(item: unknown, options?: { indent?: number }) -> string
pub fn discriminant(item: unknown, field: string) -> Option<string> // since 0.1.7
