// since 0.1.79

pub type MailHost = { priority: number, host: string }

pub async fn lookup(hostname: string) -> Result<string, string>
pub async fn ipv4(hostname: string) -> Result<Array<string>, string>
pub async fn ipv6(hostname: string) -> Result<Array<string>, string>
pub async fn text(hostname: string) -> Result<Array<string>, string>
pub async fn mail(hostname: string) -> Result<Array<MailHost>, string>
