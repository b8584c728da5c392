// since 0.1.16

pub type Settled<T> = { ok: bool, value?: T, error?: unknown }

pub async fn all<T>(tasks: Array<fn() -> Awaitable<T>>) -> Array<T>
pub async fn all_settled<T>(tasks: Array<fn() -> Awaitable<T>>) -> Array<Settled<T>>
pub async fn pool<T>(limit: number, tasks: Array<fn() -> Awaitable<T>>) -> Array<T> // since 0.1.35
pub async fn pool_settled<T>(limit: number, tasks: Array<fn() -> Awaitable<T>>) -> Array<Settled<T>> // since 0.1.48
pub async fn race<T>(tasks: Array<fn() -> Awaitable<T>>) -> T
pub fn detach(work: async fn() -> void) -> void // since 0.1.154
