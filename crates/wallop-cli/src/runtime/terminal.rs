//! Printing that survives a closed pipe, and that a map's names cannot take over.

use std::fmt::Display;
use std::io::{self, Write};

/// Prints one line of results. Nobody may be reading, which is no reason to fail.
pub(crate) fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{}", escaped(line));
}

/// Prints one line of a table of results.
pub(crate) fn row(label: &str, value: impl Display) {
    say(format_args!("{label:<9} {value}"));
}

/// Prints one line to standard error.
pub(crate) fn complain(line: impl Display) {
    let _ = writeln!(io::stderr(), "wallop: {}", escaped(line));
}

/// Spells out whatever a terminal would obey rather than show.
pub(crate) fn escaped(text: impl Display) -> String {
    let mut shown = String::new();
    for letter in text.to_string().chars() {
        if is_obeyed(letter) {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// Whether it moves the cursor or reorders text, or is no character at all.
pub(crate) fn is_obeyed(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

#[cfg(test)]
mod tests {
    use super::escaped;

    #[test]
    fn control_characters_are_spelled_out_and_letters_are_kept() {
        assert_eq!(escaped("été\u{1b}[2J\n\u{9b}\u{202e}"), r"été\u{1b}[2J\n\u{9b}\u{202e}");
    }
}
