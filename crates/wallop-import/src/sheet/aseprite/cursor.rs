//! The scalars of Aseprite's format, for the chunks that are read here.

/// What is left of a chunk. Each call gives `None` at its end.
pub(super) struct Cursor<'a>(pub(super) &'a [u8]);

impl Cursor<'_> {
    pub(super) fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    pub(super) fn word(&mut self) -> Option<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub(super) fn dword(&mut self) -> Option<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    pub(super) fn string(&mut self) -> Option<String> {
        let length = usize::from(self.word()?);
        Some(String::from_utf8_lossy(self.0.split_off(..length)?).into())
    }
}
