//! A borrow that knows whether it has been used to change anything.

use std::ops::{Deref, DerefMut};

pub(super) struct Watched<'a, T: ?Sized> {
    value: &'a mut T,
    changed: bool,
}

impl<'a, T: ?Sized> Watched<'a, T> {
    pub fn new(value: &'a mut T) -> Self {
        Self { value, changed: false }
    }

    pub fn has_changed(&self) -> bool {
        self.changed
    }

    pub fn watch_afresh(&mut self) {
        self.changed = false;
    }
}

impl<T: ?Sized> Deref for Watched<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value
    }
}

impl<T: ?Sized> DerefMut for Watched<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.changed = true;
        self.value
    }
}
