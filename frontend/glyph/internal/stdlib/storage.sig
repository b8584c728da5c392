// since 0.1.128

pub type StorageError = { kind: "quota" | "unavailable", message: string }

pub fn get(key: string) -> Option<string>
pub fn remove(key: string) -> void
pub fn set(key: string, text: string) -> Result<void, StorageError>
