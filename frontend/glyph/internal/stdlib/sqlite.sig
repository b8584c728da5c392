// since 0.1.25

import std/taint { Trusted }

pub type Row = Record<string, unknown>
@named
pub type Sql = string // since 0.1.155
pub interface Db {
  fn exec(sql: Sql) -> void
  fn run(sql: Sql, params: Array<unknown>) -> number
  fn query(sql: Sql, params: Array<unknown>) -> Array<Row>
  fn query_one(sql: Sql, params: Array<unknown>) -> Option<Row>
  fn last_insert_id() -> number
  fn close() -> void
}

pub fn open(path: string) -> Db
pub fn from_trusted(text: Trusted<string>) -> Sql // since 0.1.155
