import std/bytes { Bytes }

@qualified
pub type ErrorKind = NotFound | IsADirectory | NotADirectory | PermissionDenied | AlreadyExists | Other({ code: string })
pub type FsError = { kind: any, message: string } // before 0.1.48
pub type FsError = { kind: ErrorKind, message: string } // since 0.1.48
pub type FileInfo = { is_dir: bool, is_file: bool, size: number, modified: number } // since 0.1.48
pub type LineReader // since 0.1.118
type WriteOptions = { create?: "always" | "exclusive", follow_links?: bool }

pub fn read_text(path: string) -> Result<string, FsError>
pub fn write_text(path: string, contents: string) -> Result<void, FsError> // before 0.1.309
pub fn write_text(path: string, contents: string, options?: WriteOptions) -> Result<void, FsError> // since 0.1.309
pub fn append_text(path: string, contents: string) -> Result<void, FsError> // since 0.1.34, before 0.1.309
pub fn append_text(path: string, contents: string, options?: WriteOptions) -> Result<void, FsError> // since 0.1.309
pub fn read_bytes(path: string) -> Result<Bytes, FsError> // since 0.1.78
pub fn write_bytes(path: string, contents: Bytes) -> Result<void, FsError> // since 0.1.78, before 0.1.309
pub fn write_bytes(path: string, contents: Bytes, options?: WriteOptions) -> Result<void, FsError> // since 0.1.309
pub fn append_bytes(path: string, contents: Bytes) -> Result<void, FsError> // since 0.1.78, before 0.1.309
pub fn append_bytes(path: string, contents: Bytes, options?: WriteOptions) -> Result<void, FsError> // since 0.1.309
pub fn exists(path: string) -> bool
pub fn is_dir(path: string) -> bool // since 0.1.48
pub fn make_dir(path: string) -> Result<void, FsError> // since 0.1.34
pub fn remove(path: string) -> Result<void, FsError>
pub fn read_dir(path: string) -> Result<Array<string>, FsError> // since 0.1.48
pub fn stat(path: string) -> Result<FileInfo, FsError> // since 0.1.48
pub fn open_lines(path: string) -> Result<LineReader, FsError> // since 0.1.118
pub fn next_line(reader: LineReader) -> Result<Option<string>, FsError> // since 0.1.118
pub fn close_lines(reader: LineReader) -> void // since 0.1.118
