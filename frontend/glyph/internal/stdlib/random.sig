// since 0.1.19

pub interface Rng {
  fn next() -> number
  fn int(low: number, high: number) -> number
  fn bool(probability: number) -> bool // before 0.1.99
  fn bool(probability?: number) -> bool // since 0.1.99
  fn pick<T>(items: Array<T>) -> T // before 0.1.308
  fn pick<T>(items: Array<T>) -> Option<T> // since 0.1.308
  fn pick<T>(items: Array<T>) -> any
}

pub fn seeded(seed: number) -> Rng
