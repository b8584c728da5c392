// since 0.1.74

pub fn plural_category(locale: string, count: number) -> "zero" | "one" | "two" | "few" | "many" | "other"
pub fn ordinal_category(locale: string, count: number) -> "zero" | "one" | "two" | "few" | "many" | "other"
pub fn format_number(locale: string, amount: number) -> string
pub fn format_percent(locale: string, amount: number) -> string
pub fn format_fixed(locale: string, amount: number, digits: number) -> string
pub fn format_currency(locale: string, amount: number, currency: string) -> string
pub fn format_list(locale: string, items: Array<string>) -> string
pub fn format_date(locale: string, epoch_ms: number) -> string
pub fn format_datetime(locale: string, epoch_ms: number) -> string
pub fn relative_time(locale: string, amount: number, unit: "year" | "quarter" | "month" | "week" | "day" | "hour" | "minute" | "second") -> string
pub fn compare(locale: string, a: string, b: string) -> number
pub fn best_locale(requested: Array<string>) -> string
