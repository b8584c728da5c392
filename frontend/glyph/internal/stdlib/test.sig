import std/stream { Stream }

pub fn property<T>(test: fn(T) -> bool, samples: Stream<T>, count?: number) -> Result<void, string>
