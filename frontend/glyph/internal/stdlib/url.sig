// since 0.1.79

pub type Url = { scheme: string, host: string, port: Option<number>, path: string, query: string, fragment: Option<string> }
pub type Param = { key: string, value: string }

pub fn parse(text: string) -> Result<Url, string>
pub fn join(base: string, relative: string) -> Result<Url, string>
pub fn format(url: Url) -> string
pub fn query_param(query: string, name: string) -> Option<string>
pub fn query_params(query: string) -> Array<Param>
pub fn to_query(params: Array<Param>) -> string
pub fn encode_component(text: string) -> string
pub fn decode_component(text: string) -> Result<string, string>
