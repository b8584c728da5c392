// since 0.1.17

@qualified
pub type PathErrorKind = Absolute | Escapes | LinkOutside | Other({ code: string }) // since 0.1.309
pub type PathError = { kind: PathErrorKind, message: string } // since 0.1.309

pub fn basename(path: string) -> string
pub fn dirname(path: string) -> string
pub fn extname(path: string) -> string
pub fn normalize(path: string) -> string
pub fn is_absolute(path: string) -> bool
pub fn join(parts: Array<string>) -> string
pub fn relative(from: string, to: string) -> string
pub fn within(root: string, path: string) -> Result<string, PathError> // since 0.1.309
