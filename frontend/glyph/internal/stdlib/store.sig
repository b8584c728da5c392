// since 0.1.7

pub interface Store<T> {
  fn get() -> T
  @mutates
  fn set(next: T) -> void
  @mutates
  fn update(change: fn(T) -> T) -> void
}

pub fn create<T>(initial: T) -> Store<T>
