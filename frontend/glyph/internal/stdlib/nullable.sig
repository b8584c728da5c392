// since 0.1.117

pub type Nullable<T>

pub fn to_option<T>(n: Nullable<T>) -> Option<T>
pub fn from_option<T>(o: Option<T>) -> Nullable<T>
pub fn is_null<T>(n: Nullable<T>) -> bool
pub fn none<T>() -> Nullable<T> // since 0.1.210
pub fn of<T>(item: T) -> Nullable<T> // since 0.1.210
