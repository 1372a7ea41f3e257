//! What the name of an export's entry says: its sprite, layer, tag and number.
//!
//! The default is `{title} ({layer}) #{tag} {frame}.{extension}`, where each of the middle three is
//! there only if it is needed. **Item Filename** can put them in any other order.

use std::collections::{BTreeSet, HashMap};

use super::Loss;
use super::layers::Layers;
use crate::sheet::tag::Tag;

/// A name with more words is not searched for those of layers and tags.
const MOST_WORDS: usize = 24;

#[derive(Clone, Default)]
pub(super) struct Name<'a> {
    /// All that is none of the others.
    pub(super) title: String,
    pub(super) layer: Option<&'a str>,
    pub(super) tag: Option<usize>,
    pub(super) number: Option<usize>,
}

/// The tags by what the names of entries call them.
pub(super) struct TagIndex<'a> {
    tags: &'a [Tag],
    by_name: HashMap<String, Vec<usize>>,
}

impl<'a> TagIndex<'a> {
    /// **Item Tag** may have added the sprite's title to each, with which `entry` begins.
    pub(super) fn new(tags: &'a [Tag], entry: &str) -> Self {
        let title =
            [" (", " #"].iter().fold(entry, |head, it| head.split(it).next().unwrap_or(head));
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (index, tag) in tags.iter().enumerate() {
            by_name.entry(tag.name.clone()).or_default().push(index);
        }
        for (index, tag) in tags.iter().enumerate() {
            if let Some(bare) = tag.name.strip_prefix(title).or(tag.name.strip_suffix(title)) {
                let bare = bare.trim_matches(|it: char| !it.is_alphanumeric());
                by_name.entry(bare.into()).or_insert_with(|| vec![index]);
            }
        }
        Self { tags, by_name }
    }

    fn get(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).map(|indices| indices[0])
    }

    fn length(&self, tag: usize) -> usize {
        self.tags[tag].frames.end().saturating_sub(*self.tags[tag].frames.start()).saturating_add(1)
    }

    /// Refuses numbers that count from a tag whose name another has too.
    pub(super) fn require_unique(&self, names: &[Name]) -> Result<(), Loss> {
        let mut named = names.iter().filter_map(|it| Some(&self.tags[it.tag?].name));
        match named.find(|name| self.by_name[*name].len() > 1) {
            Some(name) => Err(Loss::new(
                format!("the frames of the tags called {name:?} cannot be told apart"),
                "give each tag its own name, or export all frames without Split Tags",
            )),
            None => Ok(()),
        }
    }
}

/// Whether it ends as the name of a sprite does, or of one that was never saved.
pub(super) fn has_own_extension(entry: &str) -> bool {
    let extension = entry.rsplit_once('.').map(|it| it.1.to_ascii_lowercase());
    matches!(extension.as_deref(), Some("aseprite" | "ase" | ""))
}

fn stem(entry: &str) -> &str {
    let is_extension = |it: &(&str, &str)| it.1.chars().all(|it| it.is_ascii_alphabetic());
    entry.rsplit_once('.').filter(is_extension).map_or(entry, |it| it.0)
}

/// Reads the names as being of the default form.
pub(super) fn usual<'a>(
    entries: &[&'a str],
    tags: &TagIndex,
    layers: &Layers,
) -> Result<Vec<Name<'a>>, Loss> {
    let (mut names, mut heads, mut unlisted) = (Vec::<Name>::new(), Vec::new(), BTreeSet::new());
    for entry in entries {
        let (head, tag, number) = split_tag(stem(entry), tags, names.last()).unwrap_or_else(|| {
            let (head, number) = split_number(stem(entry));
            unlisted.extend(head.rsplit_once(" #").map(|it| it.1));
            (head, None, number)
        });
        let (title, layer) =
            split_layer(head, layers).map_or((head, None), |it| (it.0, Some(it.1)));
        names.push(Name { title: title.into(), layer, tag, number });
        heads.push(head);
    }
    // A title may have these signs too, as `boss #2` and `hero (2)` do, but then all names have the same.
    if let (2.., Some(tag)) = (unlisted.len(), unlisted.first()) {
        let lost = format!("the frames are named for a tag {tag:?}, which is not listed");
        return Err(Loss::new(lost, "export it with Tags under Meta, and the default Item Tag"));
    }
    let of_layers: Option<BTreeSet<_>> = names.iter().map(|it| it.layer).collect();
    if !of_layers.is_some_and(|all| all.len() > 1 || all.iter().any(|it| layers.has(it))) {
        for (name, head) in names.iter_mut().zip(heads) {
            (name.title, name.layer) = (head.into(), None);
        }
    }
    Ok(names)
}

fn split_number(text: &str) -> (&str, Option<usize>) {
    let split = text.rsplit_once(' ').filter(|it| it.1.starts_with(|it: char| it.is_ascii_digit()));
    split
        .and_then(|(head, digits)| Some((head, Some(digits.parse().ok()?))))
        .unwrap_or((text, None))
}

/// A tag of one frame has no number, and may itself be called `walk 2`.
fn split_tag<'a>(
    stem: &'a str,
    tags: &TagIndex,
    previous: Option<&Name>,
) -> Option<(&'a str, Option<usize>, Option<usize>)> {
    stem.match_indices(" #").take(MOST_WORDS).find_map(|(at, sign)| {
        let rest = &stem[at + sign.len()..];
        let (name, number) = split_number(rest);
        let (numbered, whole) = (tags.get(name), tags.get(rest).filter(|&it| tags.length(it) == 1));
        let goes_on = |tag| {
            previous.is_some_and(|it| it.tag == Some(tag) && it.number < number)
                && number < Some(tags.length(tag))
        };
        match (numbered, whole) {
            (Some(tag), _) if whole.is_none() || goes_on(tag) => {
                Some((&stem[..at], numbered, number))
            }
            _ => whole.map(|_| (&stem[..at], whole, None)),
        }
    })
}

/// The title and the layer of `hero (hit (left))`.
fn split_layer<'a>(head: &'a str, layers: &Layers) -> Option<(&'a str, &'a str)> {
    let head = head.strip_suffix(')')?;
    let mut opens = head.match_indices('(').take(MOST_WORDS).map(|it| it.0);
    let mut depth = 1;
    let open = opens.find(|at| layers.has(&head[at + 1..])).or_else(|| {
        head.rfind(|letter| {
            depth += i32::from(letter == ')') - i32::from(letter == '(');
            depth == 0
        })
    })?;
    Some((head[..open].trim_end(), &head[open + 1..]))
}

/// Searches names of any form for a listed layer, a listed tag and a last number.
pub(super) fn custom<'a>(entries: &[&'a str], tags: &TagIndex, layers: &Layers) -> Vec<Name<'a>> {
    let find_layer = |entry: &&'a str| longest(stem(entry), |it| layers.has(it));
    let found: Option<Vec<_>> = entries.iter().map(find_layer).collect();
    // One that all names have may as well be the title.
    let found = found.filter(|all| layers.count() == 1 || all.iter().any(|it| it[1] != all[0][1]));
    let read = |(index, entry): (usize, &&'a str)| {
        let [before, layer, after] = found.as_ref().map_or([stem(entry), "", ""], |all| all[index]);
        let mut title = format!("{before} {after}");
        let tag = longest(&title, |it| tags.get(it).is_some());
        let tag = tag.map(|[before, tag, after]| (format!("{before} {after}"), tags.get(tag)));
        let tag = tag.and_then(|(rest, tag)| {
            title = rest;
            tag
        });
        let is_digit = |it: char| it.is_ascii_digit();
        let end = title.trim_end_matches(|it| !is_digit(it)).len();
        let start = title[..end].trim_end_matches(is_digit).len();
        let number = title[start..end].parse().ok();
        title.replace_range(start..end, "");
        title.retain(char::is_alphanumeric);
        Name { title, layer: found.is_some().then_some(layer), tag, number }
    };
    entries.iter().enumerate().map(read).collect()
}

/// The longest and then the last run of whole words that is wanted, with what is before and after it.
fn longest(text: &str, is_wanted: impl Fn(&str) -> bool) -> Option<[&str; 3]> {
    let class = |letter: char| (letter.is_alphabetic(), letter.is_numeric());
    let pairs = text.char_indices().skip(1).zip(text.chars());
    let inner =
        pairs.filter(|&((_, next), last)| class(next) != class(last) || !next.is_alphanumeric());
    let cuts: Vec<_> = [0].into_iter().chain(inner.map(|it| it.0.0)).chain([text.len()]).collect();
    let cuts = if cuts.len() > MOST_WORDS { &[] } else { &cuts[..] };
    let runs = cuts.iter().flat_map(|&start| {
        cuts.iter().filter(move |&&end| start < end).map(move |&end| start..end)
    });
    // A tag that is called `1` is no reason to lose the number.
    let has_letters = |it: &str| it.contains(char::is_alphabetic);
    let wanted =
        runs.filter(|run| has_letters(&text[run.clone()]) && is_wanted(&text[run.clone()]));
    wanted
        .max_by_key(|run| run.len())
        .map(|run| [&text[..run.start], &text[run.clone()], &text[run.end..]])
}
