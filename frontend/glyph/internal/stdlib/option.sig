pub type Option<T> = Some(T) | None

pub fn from_optional<T>(item: T) -> Option<T> // since 0.1.236
pub fn map<T, U>(option: Option<T>, change: fn(T) -> U) -> Option<U> // since 0.1.239
pub fn ok_or<T, E>(option: Option<T>, error: E) -> Result<T, E> // since 0.1.292
pub fn unwrap_or<T>(option: Option<T>, default: T) -> T // since 0.1.239
