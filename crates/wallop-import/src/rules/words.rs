//! Names as lists of words, so that `isOneWay`, `one_way` and `ONEWAY` all say the same.

use std::ops::Range;

const ENGINE_PREFIXES: [&str; 9] =
    ["bevy", "defold", "ex", "excalibur", "gdx", "godot", "me", "phaser", "unity"];

/// The words of a name, in lower case and in the singular.
pub(crate) struct Words(Vec<String>);

impl Words {
    pub(crate) fn of(name: &str) -> Self {
        // The path of a Rust type says where its code is kept, not what it is.
        let name = name.rsplit("::").next().unwrap_or(name);
        let mut words = split(&name.replace(['&', '+'], " and "));
        words.retain(|word| word != "is");
        if words.len() > 1 && ENGINE_PREFIXES.contains(&words[0].as_str()) {
            words.remove(0);
        }
        for word in words.iter_mut().filter(|word| word.ends_with('s') && !word.ends_with("ss")) {
            word.pop();
        }
        Self(words)
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// Whether a word fits one of `patterns`. A `*` stands for any beginning or ending, and a space is where
    /// the name may split the word in two.
    pub(crate) fn has(&self, patterns: &[&str]) -> bool {
        self.find(patterns).next().is_some()
    }

    /// Each run of words that fits one of `patterns`.
    pub(super) fn find(&self, patterns: &[&str]) -> impl Iterator<Item = Range<usize>> {
        (0..self.0.len()).filter_map(move |start| {
            let length = patterns.iter().find_map(|it| begins_with(&self.0[start..], it))?;
            Some(start..start + length)
        })
    }

    /// The words before a run, and those after it.
    pub(super) fn around(&self, run: Range<usize>) -> [Self; 2] {
        [Self(self.0[..run.start].into()), Self(self.0[run.end..].into())]
    }

    /// The things that it lists, as `Grass and Water` does two.
    pub(super) fn parts(&self) -> impl Iterator<Item = Self> {
        let parts = self.0.split(|word| word == "and" || word == "or");
        parts.filter(|it| !it.is_empty()).map(|it| Self(it.into()))
    }

    /// Whether all its words fit a pattern of these lists, apart from numbers and single letters.
    pub(super) fn has_only(&self, lists: &[&[&str]]) -> bool {
        let mut rest = &self.0[..];
        while let Some(word) = rest.first() {
            let is_index = is_number(word) || word.chars().nth(1).is_none();
            let length = lists.iter().copied().flatten().find_map(|it| begins_with(rest, it));
            let Some(length) = length.or(is_index.then_some(1)) else { return false };
            rest = &rest[length..];
        }
        true
    }

    /// Whether one of `patterns` is all that there is, apart from numbers.
    pub(super) fn is_just(&self, patterns: &[&str]) -> bool {
        let words: Vec<String> = self.0.iter().filter(|word| !is_number(word)).cloned().collect();
        patterns.iter().any(|pattern| begins_with(&words, pattern) == Some(words.len()))
    }

    /// The words run together, without numbers.
    pub(super) fn joined(&self) -> String {
        self.iter().filter(|word| !is_number(word)).collect()
    }
}

fn is_number(word: &str) -> bool {
    word.starts_with(char::is_numeric)
}

/// How many of the first `words` make up `pattern`.
fn begins_with(words: &[String], pattern: &str) -> Option<usize> {
    let fits =
        |word: &str, pattern: &str| match (pattern.strip_suffix('*'), pattern.strip_prefix('*')) {
            (Some(stem), _) => word.starts_with(stem),
            (_, Some(ending)) => word.ends_with(ending),
            _ => word == pattern,
        };
    let first = words.first()?;
    let Some((head, tail)) = pattern.split_once(' ') else {
        return fits(first, pattern).then_some(1);
    };
    match first.strip_prefix(head)? {
        "" => fits(words.get(1)?, tail).then_some(2),
        rest => fits(rest, tail).then_some(1),
    }
}

fn split(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in name.split(|letter: char| !letter.is_alphanumeric()) {
        let letters: Vec<char> = run.chars().collect();
        let mut start = 0;
        for end in 1..=letters.len() {
            if is_boundary(letters[end - 1], &letters[end..]) {
                words.push(letters[start..end].iter().flat_map(|it| it.to_lowercase()).collect());
                start = end;
            }
        }
    }
    words
}

fn is_boundary(last: char, rest: &[char]) -> bool {
    match *rest {
        [] => true,
        [next, ..] if last.is_numeric() != next.is_numeric() => true,
        [next, ..] if last.is_lowercase() => next.is_uppercase(),
        // Capitals end where a capitalised word begins, as in `NPCWall`.
        [next, after, ..] => next.is_uppercase() && after.is_lowercase(),
        [_] => false,
    }
}
