pub interface Duration {
  ms: number
  @static
  fn ms(milliseconds: number) -> Duration
}

type Action = fn(...items: any) -> unknown
type DelayedAction = fn(...items: any) -> void

pub fn now() -> int
pub async fn sleep(duration: Duration) -> void
pub fn debounce(delay: Duration, action: Action) -> DelayedAction
pub fn format_iso(epoch_ms: number) -> string // since 0.1.17
pub fn parse_iso(text: string) -> Option<int> // since 0.1.17
pub fn add_days(epoch_ms: number, days: number) -> number // since 0.1.17
pub fn add_hours(epoch_ms: number, hours: number) -> number // since 0.1.17
pub fn year(epoch_ms: number) -> number // since 0.1.17
pub fn month(epoch_ms: number) -> number // since 0.1.17
pub fn day(epoch_ms: number) -> number // since 0.1.17
