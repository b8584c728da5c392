pub async fn all<T>(items: Array<Awaitable<T>>) -> Array<T>
pub fn all_ok<T, E>(results: Array<Result<T, E>>) -> Result<Array<T>, E>
