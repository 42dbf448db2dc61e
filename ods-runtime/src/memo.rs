//! Keeps what a dialect derives from types and attributes, so that it is derived once.
//!
//! Entries live as long as the context, like the types and attributes in their keys.

use std::any::{Any, TypeId};
use std::hash::Hash;
use std::sync::OnceLock;

use crate::Context;
use crate::interner::Interner;

pub(crate) type Memos = Interner<Box<dyn Any + Send + Sync>>;

struct Memo<K, V> {
    /// The type of the function, and its argument.
    key: (TypeId, K),
    value: OnceLock<V>,
}

impl Context {
    /// What `derive` gives for `key`. It is called only the first time that it meets an equal key,
    /// so it must depend on nothing else.
    ///
    /// ```
    /// let context = ods_runtime::Context::new();
    /// let spell = |number: u8| context.memoize(number, |_, number| number.to_string());
    /// assert!(std::ptr::eq(spell(7), spell(7)));
    /// assert_eq!(spell(8), "8");
    /// assert_eq!(context.memoize(8_u8, |_, number| format!("{number:b}")), "1000");
    /// ```
    pub fn memoize<K, V, F>(&self, key: K, derive: F) -> &V
    where
        K: Any + Eq + Hash + Send + Sync,
        V: Any + Send + Sync,
        F: FnOnce(&Self, &K) -> V + 'static,
    {
        let index = self.memos.intern(
            (TypeId::of::<F>(), key),
            |key, known| known.downcast_ref::<Memo<K, V>>().is_some_and(|memo| memo.key == *key),
            |key| Box::new(Memo::<K, V> { key, value: OnceLock::new() }),
        );
        let memo: &Memo<K, V> =
            self.memos.get(index).downcast_ref().expect("the entry matched the key");
        memo.value.get_or_init(|| derive(self, &memo.key.1))
    }
}
