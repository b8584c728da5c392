// since 0.1.17

pub interface Set<T> {
  @mutates
  fn add(item: T) -> void
  @mutates
  fn remove(item: T) -> bool
  fn has(item: T) -> bool
  fn size() -> number
  fn values() -> Array<T>
}

pub fn create<T>(initial?: Array<T>) -> Set<T>
pub fn unique<T>(items: Array<T>) -> Array<T>
