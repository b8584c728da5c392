pub fn get<V>(entries: Record<any, V>, key: string) -> Option<V> // before 0.1.153
pub fn get<V, K = string>(entries: Record<K, V>, key: NoInfer<K>) -> Option<V> // since 0.1.153
pub fn get<V, K = string>(entries: Record<any, V>, key: any) -> Option<V>
pub fn has<V, K = string>(entries: Record<any, V>, key: string) -> bool
pub fn keys<V>(entries: Record<any, V>) -> Array<string> // before 0.1.153
pub fn keys<V, K = string>(entries: Record<K, V>) -> Array<StringKey<K>> // since 0.1.153
pub fn remove<V>(entries: Record<any, V>, key: string) -> Record<string, V> // before 0.1.153
pub fn remove<V, K = string>(entries: Record<K, V>, key: NoInfer<K>) -> Record<K, V> // since 0.1.153
pub fn remove<V, K = string>(entries: Record<any, V>, key: any) -> Record<any, V>
pub fn set<V>(entries: Record<any, V>, key: string, item: V) -> Record<string, V> // before 0.1.153
pub fn set<V, K = string>(entries: Record<K, V>, key: NoInfer<K>, item: V) -> Record<K, V> // since 0.1.153
pub fn set<V, K = string>(entries: Record<any, V>, key: any, item: V) -> Record<any, V>
pub fn values<V, K = string>(entries: Record<any, V>) -> Array<V>
