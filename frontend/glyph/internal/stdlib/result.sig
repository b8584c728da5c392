pub type Result<T, E> = Ok(T) | Err(E)

pub fn all<T, E>(results: Array<Result<T, E>>) -> Result<Array<T>, E> // since 0.1.81

interface ResultMethods<T, E> {
  fn map<U>(change: fn(T) -> U) -> Result<U, E>
  fn map_err<F>(change: fn(E) -> F) -> Result<T, F>
}
