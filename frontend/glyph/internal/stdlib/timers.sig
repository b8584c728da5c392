// since 0.1.65

pub type Timer

pub fn after(delay_ms: number, handler: fn() -> void) -> Timer
pub fn every(interval_ms: number, handler: fn() -> void) -> Timer
pub fn cancel(timer: Timer) -> void
pub fn unref(timer: Timer) -> Timer
pub async fn sleep(delay_ms: number) -> void
