//! What each value of the IR holds.

use crate::Value;
use crate::eval::Datum;

const PAGE: usize = 256;

/// A table whose pages exist once they are written, so a small function in large IR starts at once.
#[derive(Default)]
pub(super) struct ValueTable(Vec<Option<Box<[Option<Datum>; PAGE]>>>);

impl ValueTable {
    #[inline]
    pub fn get(&self, value: Value) -> Option<&Datum> {
        self.0.get(value.index() / PAGE)?.as_ref()?[value.index() % PAGE].as_ref()
    }

    #[inline]
    pub fn set(&mut self, value: Value, datum: Datum) {
        match self.0.get_mut(value.index() / PAGE) {
            Some(Some(page)) => page[value.index() % PAGE] = Some(datum),
            _ => self.set_in_new_page(value, datum),
        }
    }

    #[inline(always)]
    pub fn set_to_clone(&mut self, value: Value, datum: &Datum) {
        let page = self.0.get_mut(value.index() / PAGE).and_then(Option::as_mut);
        match page.and_then(|page| page[value.index() % PAGE].as_mut()) {
            Some(old) => old.overwrite(datum),
            None => self.set(value, datum.clone()),
        }
    }

    #[cold]
    fn set_in_new_page(&mut self, value: Value, datum: Datum) {
        let number = value.index() / PAGE;
        if number >= self.0.len() {
            self.0.resize(number + 1, None);
        }
        self.0[number].insert(Box::new([const { None }; PAGE]))[value.index() % PAGE] = Some(datum);
    }
}
