// since 0.1.211

// The types are older than this module: std/http, which has aliases of them, declared them first.

pub type Response = {
  status: number,
  headers: Record<string, string>, // since 0.1.46
  body: unknown,
  url: string, // since 0.1.69
  raw: string, // since 0.1.100
}
pub type HttpErrorKind = "timeout" | "network" | "status" // before 0.1.118
pub type HttpErrorKind = "timeout" | "network" | "status" | "argument" // since 0.1.118, before 0.1.310
pub type HttpErrorKind = "timeout" | "network" | "status" | "argument" | "body_limit" // since 0.1.310
@grown "argument" pub type HttpErrorKind = "timeout" | "network" | "status" | "argument" | "body_limit"
pub type HttpError = {
  status: number,
  message: string,
  kind: HttpErrorKind, // since 0.1.69
}
pub type RedirectPolicy = "follow" | "manual" | "error"
pub type Fetch = {
  url: string,
  method: string,
  body: Option<unknown>,
  timeout_ms: number,
  redirect: RedirectPolicy,
  max_body_bytes?: number, // since 0.1.310
}

pub async fn get(url: string) -> Result<Response, HttpError>
pub async fn head(url: string) -> Result<Response, HttpError>
pub async fn del(url: string) -> Result<Response, HttpError>
pub async fn post(url: string, body: unknown) -> Result<Response, HttpError>
pub async fn put(url: string, body: unknown) -> Result<Response, HttpError>
pub async fn patch(url: string, body: unknown) -> Result<Response, HttpError>
pub async fn send(request: Fetch) -> Result<Response, HttpError>
pub fn fetch_of(url: string, method: string) -> Fetch
pub fn to_text(response: Response) -> Result<string, string>
