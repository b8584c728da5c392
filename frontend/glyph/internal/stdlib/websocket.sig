// since 0.1.65

import std/bytes { Bytes }
import std/net { ServerError }

pub type Socket
pub type Server // since 0.1.80
type ListenOptions = {
  max_message_bytes?: number,
  handshake_timeout_ms?: int, // since 0.1.310
  idle_timeout_ms?: int, // since 0.1.310
}

pub fn connect(url: string) -> Socket
pub fn connect_with(url: string, protocols: Array<string>) -> Socket // since 0.1.80
pub fn protocol(socket: Socket) -> string // since 0.1.80
pub fn on_open(socket: Socket, handler: fn() -> void) -> void
pub fn on_error(socket: Socket, handler: fn() -> void) -> void
pub fn on_message(socket: Socket, handler: fn(string) -> void) -> void
pub fn on_binary(socket: Socket, handler: fn(Bytes) -> void) -> void // since 0.1.80
pub fn on_close(socket: Socket, handler: fn(number, string) -> void) -> void
pub fn send(socket: Socket, text: string) -> bool
pub fn send_bytes(socket: Socket, data: Bytes) -> bool // since 0.1.80
pub fn close(socket: Socket) -> void // before 0.1.309
pub fn close(socket: Socket, code?: int, reason?: string) -> void // since 0.1.309
pub fn is_open(socket: Socket) -> bool
pub async fn listen(host: string, port: number, on_connection: fn(Socket) -> void) -> Result<Server, ServerError> // since 0.1.80, before 0.1.303
pub async fn listen(host: string, port: number, on_connection: fn(Socket) -> void, options?: ListenOptions) -> Result<Server, ServerError> // since 0.1.303
pub fn stop(server: Server) -> void // since 0.1.80
pub fn port(server: Server) -> int // since 0.1.80
pub fn on_stop(server: Server, handler: fn() -> void) -> void // since 0.1.80
