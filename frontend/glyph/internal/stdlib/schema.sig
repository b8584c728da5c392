import prelude

pub type Issue = prelude.Issue // since 0.1.212
// Only TypeScript can write one.
type TypePredicate

pub const MAX_DEPTH: number // since 0.1.150
pub fn schema<T>(name: string, test: fn(unknown) -> bool, parse?: fn(unknown) -> Result<T, Array<Issue>>) -> Schema<T> // before 0.1.150
pub fn schema<T>(name: string, test: fn(unknown, number) -> bool, parse?: fn(unknown, number) -> Result<T, Array<Issue>>) -> Schema<T> // since 0.1.150, before 0.1.285
pub fn schema<T>(name: string, test: TypePredicate, parse?: fn(unknown, number) -> Result<T, Array<Issue>>) -> Schema<T> // since 0.1.285
pub fn schema<T>(name: string, test: any, parse?: any) -> Schema<T>
