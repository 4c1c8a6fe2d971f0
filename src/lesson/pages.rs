//! A method's memory, which a bookmark can copy in no time.

use std::rc::Rc;

const PAGE: usize = 1024;

/// A long array whose clones share each page until one of them writes to it.
#[derive(Clone)]
pub(super) struct Pages<T> {
    length: usize,
    pages: Vec<Rc<[T; PAGE]>>,
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self { length: 0, pages: Vec::new() }
    }
}

impl<T: Copy> Pages<T> {
    pub fn filled(length: usize, value: T) -> Self {
        let blank = Rc::new([value; PAGE]);
        Self { length, pages: vec![blank; length.div_ceil(PAGE)] }
    }

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn get(&self, index: usize) -> Option<T> {
        (index < self.length).then(|| self.pages[index / PAGE][index % PAGE])
    }

    pub fn push(&mut self, value: T) {
        if self.length.is_multiple_of(PAGE) {
            self.pages.push(Rc::new([value; PAGE]));
        }
        *self.at_mut(self.length) = value;
        self.length += 1;
    }

    pub fn at_mut(&mut self, index: usize) -> &mut T {
        &mut Rc::make_mut(&mut self.pages[index / PAGE])[index % PAGE]
    }
}
