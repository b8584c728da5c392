// since 0.1.19

pub type Level = "debug" | "info" | "warn" | "error"

pub fn debug(message: string) -> void
pub fn info(message: string) -> void
pub fn warn(message: string) -> void
pub fn error(message: string) -> void
pub fn with_fields(level: Level, message: string, fields: Record<string, unknown>) -> void
