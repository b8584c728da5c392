// since 0.1.128

pub fn error(text: string) -> void
pub fn log(text: string) -> void
pub fn warn(text: string) -> void
