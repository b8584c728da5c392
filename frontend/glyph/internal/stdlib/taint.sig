// since 0.1.31

@open
pub type Tainted<T>
@open
pub type Trusted<T>

pub fn expose<T>(trusted: Trusted<T>) -> T
pub fn reveal_tainted<T>(tainted: Tainted<T>) -> T
pub fn sanitize<T>(tainted: Tainted<T>, clean: fn(T) -> T) -> Trusted<T>
pub fn taint<T>(item: T) -> Tainted<T>
pub fn trust_unchecked<T>(item: T) -> Trusted<T>
