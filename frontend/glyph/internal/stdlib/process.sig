pub fn args() -> Array<string>
pub fn cwd() -> string
pub fn env(name: string) -> Option<string>
pub fn exit(code: number) -> never
pub fn exit_code() -> int // since 0.1.66
pub fn set_exit_code(code: int) -> void // since 0.1.66
