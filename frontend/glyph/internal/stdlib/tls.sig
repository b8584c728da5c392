// since 0.1.79

import std/net { Socket }

pub async fn connect(host: string, port: number) -> Result<Socket, string> // before 0.1.85
pub async fn connect(host: string, port: number, timeout_ms: number) -> Result<Socket, string> // since 0.1.85
