// since 0.1.19

pub interface Deque<T> {
  @mutates
  fn push_back(item: T) -> void
  @mutates
  fn push_front(item: T) -> void
  @mutates
  fn pop_back() -> Option<T>
  @mutates
  fn pop_front() -> Option<T>
  fn peek_back() -> Option<T>
  fn peek_front() -> Option<T>
  fn len() -> number
  fn values() -> Array<T>
}

pub fn deque<T>(initial?: Array<T>) -> Deque<T>
