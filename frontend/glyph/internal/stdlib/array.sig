pub fn all<T>(xs: Array<T>, test: fn(T) -> bool) -> bool // since 0.1.239
pub fn any<T>(xs: Array<T>, test: fn(T) -> bool) -> bool
pub fn concat<T>(a: Array<T>, b: Array<T>) -> Array<T>
pub fn contains<T>(xs: Array<T>, item: T) -> bool
pub fn filter<T>(xs: Array<T>, test: fn(T) -> bool) -> Array<T>
pub fn find<T>(xs: Array<T>, test: fn(T) -> bool) -> Option<T>
pub fn find_last<T>(xs: Array<T>, test: fn(T) -> bool) -> Option<T> // since 0.1.161
pub fn flat_map<T, U>(xs: Array<T>, change: fn(T) -> Array<U>) -> Array<U> // since 0.1.47
pub fn fold<T, A>(xs: Array<T>, initial: A, step: fn(A, T) -> A) -> A // since 0.1.47
pub fn fold_while<T, A>(xs: Array<T>, initial: A, step: fn(A, T) -> A, done: fn(A) -> bool) -> A // since 0.1.118
pub fn get<T>(xs: Array<T>, index: number) -> Option<T> // since 0.1.70
pub fn index_of<T>(xs: Array<T>, item: T) -> Option<int> // since 0.1.47
pub fn len<T>(xs: Array<T>) -> int
pub fn map<T, U>(xs: Array<T>, change: fn(T) -> U) -> Array<U>
pub fn max(xs: Array<number>) -> Option<number> // since 0.1.109
pub fn max_by<T>(xs: Array<T>, key: fn(T) -> number) -> Option<T> // since 0.1.109
pub fn min(xs: Array<number>) -> Option<number> // since 0.1.109
pub fn min_by<T>(xs: Array<T>, key: fn(T) -> number) -> Option<T> // since 0.1.109
pub fn push<T>(xs: Array<T>, item: T) -> Array<T>
pub fn range(count: number) -> Array<int> // since 0.1.52
pub fn range_from(start: number, end: number) -> Array<int> // since 0.1.52
pub fn reverse<T>(xs: Array<T>) -> Array<T>
pub fn slice<T>(xs: Array<T>, start: number, end?: number) -> Array<T>
pub fn sort<T>(xs: Array<T>, compare: fn(T, T) -> number) -> Array<T>
pub fn sum(xs: Array<number>) -> number // since 0.1.109
pub fn try_fold<T, A, E>(xs: Array<T>, initial: A, step: fn(A, T) -> Result<A, E>) -> Result<A, E> // since 0.1.118
pub fn zip<A, B, C>(a: Array<A>, b: Array<B>, combine: fn(A, B) -> C) -> Array<C>
