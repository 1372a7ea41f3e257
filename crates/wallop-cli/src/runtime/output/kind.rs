//! The kinds of file that the program writes, and how to know each by its contents.

use std::fs::File;
use std::io::{self, Read};

use quick_xml::Reader;
use quick_xml::events::Event;

use crate::runtime::replay;

/// How much of a file is looked at. An SVG may begin with a long comment.
const HEAD_BYTES: u64 = 1 << 16;

/// The first line of a rules file that holds nothing but flags.
pub(crate) const RULES_HEADER: &str =
    "# From `wallop check --write-rules`. Give it to --rules, or to `Loader::read_rules`.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Gif,
    Png,
    Svg,
    Replay,
    Rules,
}

impl FileKind {
    /// Fails unless `file` is of this kind, or is empty and so has nothing to lose.
    pub(super) fn require(self, file: File) -> io::Result<()> {
        let mut head = Vec::new();
        file.take(HEAD_BYTES).read_to_end(&mut head)?;
        let (name, is_of_kind) = match self {
            Self::Gif => ("a GIF", head.starts_with(b"GIF87a") || head.starts_with(b"GIF89a")),
            Self::Png => ("a PNG", head.starts_with(b"\x89PNG\r\n\x1a\n")),
            Self::Svg => ("an SVG", is_svg(&String::from_utf8_lossy(&head))),
            Self::Replay => ("a replay", replay::has_header(&head)),
            Self::Rules => {
                ("as --write-rules left it", has_only_flags(&String::from_utf8_lossy(&head)))
            }
        };
        if is_of_kind || head.is_empty() {
            return Ok(());
        }
        Err(io::Error::other(format!("it exists and is not {name}, so it is left as it is")))
    }
}

/// Whether it is XML with `svg` as its root.
fn is_svg(text: &str) -> bool {
    let mut reader = Reader::from_str(text);
    reader.config_mut().trim_text(true);
    loop {
        match reader.read_event() {
            Ok(Event::Decl(_) | Event::DocType(_) | Event::Comment(_) | Event::PI(_)) => {}
            Ok(Event::Start(root) | Event::Empty(root)) => {
                return root.local_name().into_inner() == "svg";
            }
            _ => return false,
        }
    }
}

/// Rules and comments that someone has added are not to be lost.
fn has_only_flags(text: &str) -> bool {
    let is_flag = |line: &str| {
        ["version =", "solid =", "plank =", "ignore ="].iter().any(|it| line.starts_with(it))
            && !line.contains("] #")
    };
    let is_whole = text.len() < HEAD_BYTES as usize;
    is_whole && text.strip_prefix(RULES_HEADER).is_some_and(|rest| rest.trim().lines().all(is_flag))
}
