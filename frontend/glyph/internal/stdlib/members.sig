// Arrays, strings and numbers are JavaScript's. A member that may give
// `undefined` or `null`, or an iterator, has the type `any`.
interface Array<T> {
  length: number
  @mutates
  fn push(...items: T) -> number
  @mutates
  fn pop() -> any
  @mutates
  fn shift() -> any
  @mutates
  fn unshift(...items: T) -> number
  @mutates
  fn splice(start: number, count?: number, ...items: T) -> Array<T>
  @mutates
  fn sort(compare?: fn(T, T) -> number) -> Array<T>
  @mutates
  fn reverse() -> Array<T>
  @mutates
  fn fill(item: T, start?: number, end?: number) -> Array<T>
  @mutates
  fn copyWithin(target: number, start: number, end?: number) -> Array<T>
  fn at(index: number) -> any
  fn concat(...items: any) -> Array<T>
  fn entries() -> any
  fn every(test: fn(T, number, Array<T>) -> unknown) -> bool
  fn filter(test: fn(T, number, Array<T>) -> unknown) -> Array<T>
  fn find(test: fn(T, number, Array<T>) -> unknown) -> any
  fn findIndex(test: fn(T, number, Array<T>) -> unknown) -> number
  fn findLast(test: fn(T, number, Array<T>) -> unknown) -> any
  fn findLastIndex(test: fn(T, number, Array<T>) -> unknown) -> number
  fn flat(depth?: number) -> Array<any>
  fn flatMap(change: fn(T, number, Array<T>) -> unknown) -> Array<any>
  fn forEach(visit: fn(T, number, Array<T>) -> void) -> void
  fn includes(item: T, from?: number) -> bool
  fn indexOf(item: T, from?: number) -> number
  fn join(separator?: string) -> string
  fn keys() -> any
  fn lastIndexOf(item: T, from?: number) -> number
  fn map<U>(change: fn(T, number, Array<T>) -> U) -> Array<U>
  fn reduce<A>(step: fn(A, T, number, Array<T>) -> A, initial?: A) -> A
  fn reduceRight<A>(step: fn(A, T, number, Array<T>) -> A, initial?: A) -> A
  fn slice(start?: number, end?: number) -> Array<T>
  fn some(test: fn(T, number, Array<T>) -> unknown) -> bool
  fn toLocaleString(locales?: any, options?: any) -> string
  fn toReversed() -> Array<T>
  fn toSorted(compare?: fn(T, T) -> number) -> Array<T>
  fn toSpliced(start: number, count?: number, ...items: T) -> Array<T>
  fn toString() -> string
  fn values() -> any
  fn with(index: number, item: T) -> Array<T>
}

interface String {
  length: number
  fn at(index: number) -> any
  fn charAt(index: number) -> string
  fn charCodeAt(index: number) -> number
  fn codePointAt(index: number) -> any
  fn concat(...texts: string) -> string
  fn endsWith(suffix: string, end?: number) -> bool
  fn includes(part: string, from?: number) -> bool
  fn indexOf(part: string, from?: number) -> number
  fn isWellFormed() -> bool
  fn lastIndexOf(part: string, from?: number) -> number
  fn localeCompare(other: string, locales?: any, options?: any) -> number
  fn match(pattern: string) -> any
  fn matchAll(pattern: any) -> any
  fn normalize(form?: string) -> string
  fn padEnd(width: number, pad?: string) -> string
  fn padStart(width: number, pad?: string) -> string
  fn repeat(count: number) -> string
  fn replace(pattern: string, replacement: any) -> string
  fn replaceAll(pattern: string, replacement: any) -> string
  fn search(pattern: string) -> number
  fn slice(start?: number, end?: number) -> string
  fn split(separator: string, limit?: number) -> Array<string>
  fn startsWith(prefix: string, from?: number) -> bool
  fn substring(start: number, end?: number) -> string
  fn toLocaleLowerCase(locales?: any) -> string
  fn toLocaleUpperCase(locales?: any) -> string
  fn toLowerCase() -> string
  fn toString() -> string
  fn toUpperCase() -> string
  fn toWellFormed() -> string
  fn trim() -> string
  fn trimEnd() -> string
  fn trimStart() -> string
  fn valueOf() -> string
  fn substr(start: number, count?: number) -> string
  fn trimLeft() -> string
  fn trimRight() -> string
  fn anchor(name: string) -> string
  fn big() -> string
  fn blink() -> string
  fn bold() -> string
  fn fixed() -> string
  fn fontcolor(color: string) -> string
  fn fontsize(size: any) -> string
  fn italics() -> string
  fn link(url: string) -> string
  fn small() -> string
  fn strike() -> string
  fn sub() -> string
  fn sup() -> string
}

interface Number {
  fn toExponential(digits?: number) -> string
  fn toFixed(digits?: number) -> string
  fn toLocaleString(locales?: any, options?: any) -> string
  fn toPrecision(digits?: number) -> string
  fn toString(radix?: number) -> string
  fn valueOf() -> number
}

interface BigInt {
  fn toLocaleString(locales?: any, options?: any) -> string
  fn toString(radix?: number) -> string
  fn valueOf() -> bigint
}

interface Bool {
  fn toString() -> string
  fn valueOf() -> bool
}
