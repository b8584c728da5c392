pub type Issue = {
  // An array of strings and numbers, which Glyph leaves untyped.
  path: any,
  message: string,
  code?: any, // before 0.1.308
  code?: "missing" | "type" | "refinement" | "unexpected" | "depth", // since 0.1.308
  code?: any,
}
pub interface Schema<T> {
  name: string
  fn parse(input: unknown) -> Result<T, Array<Issue>>
  fn array() -> Schema<Array<T>>
}

// The members of a declared type's name.
interface Descriptor<T> {
  fn parse(input: unknown) -> Result<T, Array<Issue>>
  fn is(input: unknown) -> bool
  schema: Schema<T>
  fn redact(input: T) -> T
}

pub fn print(message: string) -> void
pub fn assert(condition: bool) -> void
pub fn todo(note: string) -> never // since 0.1.263
