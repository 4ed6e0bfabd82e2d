//! The queues of keys from the host and the panel, which feed INKEY$ and line entry.

use super::input::Key;
use super::panel::layout;
use std::collections::VecDeque;

/// How many keys may be queued for later frames: about 18 minutes of typing, at one key per frame.
pub(super) const MOST_WAITING: usize = 1 << 16;
/// Guessed: how many unread keys are buffered. Further keys are dropped.
pub(super) const MOST_UNREAD: usize = 256;

/// A key, with the number that KEYBOARD gives for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stroke {
    pub key: Key,
    pub code: u8,
}

#[derive(Clone, Default)]
pub struct Keyboard {
    /// Keys queued for later frames. Each frame takes only one, because programs read KEYBOARD and INKEY$ as a pair.
    pub(super) waiting: VecDeque<Stroke>,
    pub(super) unread: VecDeque<Key>,
    pub(super) this_frame: Option<Stroke>,
    pub(super) overwrites: bool,
}

impl Keyboard {
    /// Queues keys from the host. Each gets the KEYBOARD code of the equivalent panel key.
    pub(super) fn queue(&mut self, keys: &[Key]) {
        let own = keys.iter().filter(|key| !matches!(key, Key::Editor(_)));
        for &key in own.take(MOST_WAITING - self.waiting.len()) {
            self.waiting.push_back(Stroke { key, code: layout::code_of(key) });
        }
    }

    /// Puts keys at the front of the queue, so that what a touch types starts in the frame of the touch. They have no
    /// KEYBOARD code, because the panel supplies that.
    pub fn put_first(&mut self, keys: impl DoubleEndedIterator<Item = Key>) {
        for key in keys.rev().take(MOST_WAITING - self.waiting.len()) {
            self.waiting.push_front(Stroke { key, code: 0 });
        }
    }

    /// Takes the next queued key for the caller's own use, leaving the new frame without a key.
    pub(super) fn take_next(&mut self) -> Option<Key> {
        self.this_frame = None;
        self.waiting.pop_front().map(|stroke| stroke.key)
    }

    /// Makes the next queued key the key of the new frame.
    pub(super) fn advance(&mut self) {
        self.this_frame = self.waiting.pop_front();
        match self.this_frame.map(|stroke| stroke.key) {
            Some(Key::Insert) => self.overwrites = !self.overwrites,
            Some(key) if key != Key::Escape && self.unread.len() < MOST_UNREAD => self.unread.push_back(key),
            _ => {}
        }
    }

    pub(super) fn forget_unread(&mut self) {
        self.unread.clear();
    }

    /// The keys that nothing has read yet, oldest first.
    pub(super) fn typed_ahead(&self) -> Vec<Key> {
        self.unread.iter().copied().chain(self.waiting.iter().map(|stroke| stroke.key)).collect()
    }

    pub(super) fn overwrites(&self) -> bool {
        self.overwrites
    }

    #[inline(always)]
    pub(super) fn has_unread_keys(&self) -> bool {
        !self.unread.is_empty()
    }

    pub fn take_key(&mut self) -> Option<Key> {
        self.unread.pop_front()
    }

    /// The oldest character not yet read. Editing keys are skipped.
    pub fn take_character(&mut self) -> Option<u8> {
        std::iter::from_fn(|| self.take_key()).find_map(|key| match key {
            Key::Char(code) => Some(code),
            Key::Enter => Some(b'\r'),
            Key::Tab => Some(b'\t'),
            _ => None,
        })
    }
}
