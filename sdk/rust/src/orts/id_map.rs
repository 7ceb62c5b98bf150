//! A table by id. A seat's ids count up from 1, so it is a plain list.

use arena_protocol::orts::Id;

#[derive(Clone, Debug)]
pub(super) struct IdMap<T>(Vec<Option<T>>);

impl<T> Default for IdMap<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> IdMap<T> {
    pub(super) fn get(&self, id: Id) -> Option<T> {
        *self.0.get(id as usize)?
    }

    /// The `id` must be one that the host gave.
    pub(super) fn entry(&mut self, id: Id) -> &mut Option<T> {
        if self.0.len() <= id as usize {
            self.0.resize(id as usize + 1, None);
        }
        &mut self.0[id as usize]
    }

    /// It does not grow the table, so a made-up id does no harm.
    pub(super) fn remove(&mut self, id: Id) -> Option<T> {
        self.0.get_mut(id as usize)?.take()
    }

    /// In order of id.
    pub(super) fn values(&self) -> impl Iterator<Item = T> {
        self.0.iter().flatten().copied()
    }
}
