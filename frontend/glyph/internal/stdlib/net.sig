// since 0.1.79

import std/bytes { Bytes }

pub type Socket
pub type Server // since 0.1.80
pub type ServerErrorKind = "in_use" | "denied" | "unavailable" | "other" // since 0.1.80
pub type ServerError = { kind: ServerErrorKind, message: string, code: string } // since 0.1.80
pub type HostListenable = any // since 0.1.80

pub async fn listen(host: string, port: number, on_connection: fn(Socket) -> void) -> Result<Server, ServerError> // since 0.1.80
pub async fn adopt(server: HostListenable, host: string, port: number) -> Result<Server, ServerError> // since 0.1.80
pub async fn serve(port: number, on_connection: fn(Socket) -> void) -> Result<void, string> // before 0.1.80
pub fn stop(server: Server) -> void // since 0.1.80
pub fn port(server: Server) -> int // since 0.1.80
pub fn on_stop(server: Server, handler: fn() -> void) -> void // since 0.1.80
pub fn on_server_error(server: Server, handler: fn(ServerError) -> void) -> void // since 0.1.80
pub fn connect(host: string, port: number) -> Socket
pub fn on_connect(socket: Socket, handler: fn() -> void) -> void
pub fn on_close(socket: Socket, handler: fn() -> void) -> void
pub fn on_text(socket: Socket, handler: fn(string) -> void) -> void
pub fn on_error(socket: Socket, handler: fn(string) -> void) -> void
pub fn on_data(socket: Socket, handler: fn(Bytes) -> void) -> void
pub fn send(socket: Socket, text: string) -> void
pub fn send_bytes(socket: Socket, data: Bytes) -> void
pub fn close(socket: Socket) -> void
pub fn destroy(socket: Socket) -> void
pub fn no_delay(socket: Socket, enabled: bool) -> void
pub fn peer_address(socket: Socket) -> Option<string>
pub fn peer_port(socket: Socket) -> Option<int>
