pub type Stream<T> = {
  sample: fn(number) -> T,
  size?: number, // since 0.1.307
}

pub fn bools() -> Stream<bool>
pub fn from<T>(items: Array<T>) -> Stream<T>
pub fn ints() -> Stream<number>
