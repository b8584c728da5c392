pub fn print(message: string) -> void // since 0.1.66
pub fn println(message: string) -> void
pub fn eprint(message: string) -> void // since 0.1.66
pub fn eprintln(message: string) -> void
pub fn is_terminal() -> bool // since 0.1.66
pub fn stdin_is_terminal() -> bool // since 0.1.66
pub fn read_line() -> Option<string>
pub fn read_to_string() -> string
pub fn inspect(item: unknown) -> void // since 0.1.17
pub fn render(item: unknown) -> string // since 0.1.17
