import std/fetch
import std/html { Html }
import std/net { Server, ServerError }

pub type Request = {
  url: string,
  method: string,
  headers: Record<string, string>,
  body: unknown,
  raw: string, // since 0.1.34
}
pub type Response = fetch.Response
pub type HttpErrorKind = fetch.HttpErrorKind // since 0.1.69
pub type HttpError = fetch.HttpError
pub type RedirectPolicy = fetch.RedirectPolicy // since 0.1.69
pub type Fetch = fetch.Fetch // since 0.1.69
pub type Handler = fn(Request) -> Awaitable<Result<Response, string>> // since 0.1.1

pub async fn get(url: string) -> Result<Response, HttpError>
pub async fn head(url: string) -> Result<Response, HttpError> // since 0.1.69
pub async fn del(url: string) -> Result<Response, HttpError> // since 0.1.5
pub async fn post(url: string, body: unknown) -> Result<Response, HttpError>
pub async fn put(url: string, body: unknown) -> Result<Response, HttpError> // since 0.1.5
pub async fn patch(url: string, body: unknown) -> Result<Response, HttpError> // since 0.1.5
pub async fn send(request: Fetch) -> Result<Response, HttpError> // since 0.1.69
pub fn fetch_of(url: string, method: string) -> Fetch // since 0.1.69
pub fn to_text(response: Response) -> Result<string, string> // since 0.1.100
pub async fn listen(host: string, port: number, handler: Handler) -> Result<Server, ServerError> // since 0.1.80
pub async fn serve(port: number, handler: Handler) -> Result<void, string> // since 0.1.1, before 0.1.80
pub fn json(status: number, body: unknown) -> Response
pub fn text(status: number, body: string) -> Response // since 0.1.1
pub fn html(status: number, body: string) -> Response // since 0.1.46, before 0.1.299
pub fn html(status: number, body: Html) -> Response // since 0.1.299
pub fn html(status: number, body: any) -> Response // since 0.1.46
pub fn redirect(status: number, location: string) -> Response // since 0.1.46
pub fn with_header(response: Response, name: string, text: string) -> Response // since 0.1.46
pub fn query(request: Request) -> Record<string, string> // since 0.1.1
pub fn form(request: Request) -> Record<string, string> // since 0.1.46
pub fn path(request: Request) -> string // since 0.1.1
pub fn raw(request: Request) -> string // since 0.1.34
pub fn segments(request: Request) -> Array<string> // since 0.1.5
pub fn header(request: Request, name: string) -> Option<string> // since 0.1.5
pub fn query_param(request: Request, name: string) -> Option<string> // since 0.1.5
