//! What the fuzz targets share.

pub mod maps;
pub mod sheets;

/// A message is one line, with nothing in it that a terminal would obey.
pub fn assert_plain(message: &impl ToString) {
    let message = message.to_string();
    assert!(!message.contains(char::is_control), "{message:?}");
}
