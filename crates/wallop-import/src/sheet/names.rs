//! Which slices and layers hold boxes, by their names. The message of
//! [`NoBoxes`](crate::ErrorKind::NoBoxes) lists them too.

use super::finding::BoxRule;
use super::frame::BoxKind;
use super::loader::SheetLoader;
use super::sprite::Sprite;
use crate::rules::Words;

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Kind(BoxKind),
    /// The attack for most, and the body for some.
    Hit,
}

/// The words that count only with `box`, and those that count alone too. The first fit wins.
const WORDS: [(Meaning, &[&str], &[&str]); 5] = [
    (Meaning::Kind(BoxKind::Shield), &["block box*", "guard box*", "shield box*"], &["block"]),
    (Meaning::Kind(BoxKind::Hurt), &["hurt box*", "body box*"], &["hurt"]),
    (Meaning::Kind(BoxKind::Push), &["push box*", "collision box*"], &["push"]),
    (Meaning::Kind(BoxKind::Attack), &["attack box*"], &["attack"]),
    (Meaning::Hit, &["hit box*"], &["hit"]),
];

/// Beside one of these a bare word names art, as in `hit spark`.
const ART: [&str; 10] =
    ["art", "effect", "flash", "fx", "mask", "smear", "spark", "sprite", "trail", "vfx"];

pub(super) fn is_pivot(name: &str) -> bool {
    Words::of(name).has(&["pivot", "origin", "anchor"])
}

/// What a name says, and whether it has `box` in it.
fn meaning(name: &str) -> Option<(Meaning, bool)> {
    let words = Words::of(name);
    let says_box = WORDS.iter().any(|(_, with_box, _)| words.has(with_box));
    if !says_box && (words.has(&ART) || is_pivot(name)) {
        return None;
    }
    let fit = WORDS.iter().find(|(_, with_box, bare)| words.has(with_box) || words.has(bare));
    match fit?.0 {
        Meaning::Kind(BoxKind::Hurt) if words.has(&["guard", "shield"]) => {
            Some((Meaning::Kind(BoxKind::Shield), says_box))
        }
        meaning => Some((meaning, says_box)),
    }
}

pub(super) type NameVerdict = Option<(BoxKind, BoxRule)>;

/// What each slice holds, and each layer.
pub(super) fn judge(sprite: &Sprite, options: &SheetLoader) -> [Vec<NameVerdict>; 2] {
    type Claim = Option<(Meaning, BoxRule)>;
    let claim = |name: &str, inherited: Claim| match options.given.get(name) {
        Some(kind) => kind.map(|kind| (Meaning::Kind(kind), BoxRule::Given)),
        None => meaning(name).map(|(meaning, _)| (meaning, BoxRule::Name)).or(inherited),
    };
    let slices: Vec<_> = sprite.slices.iter().map(|slice| claim(&slice.name, None)).collect();
    let (mut layers, mut handed_down) = (Vec::new(), Vec::<Claim>::new());
    for layer in &sprite.layers {
        let inherited = layer.group.and_then(|group| handed_down[group].clone());
        // A group that is called just `attack` more likely holds the art for one.
        let own = match options.given.get(&layer.name) {
            Some(_) => claim(&layer.name, None),
            None => meaning(&layer.name)
                .filter(|&(_, says_box)| says_box)
                .map(|(meaning, _)| (meaning, BoxRule::Group(layer.name.clone())))
                .or(inherited.clone()),
        };
        handed_down.push(own);
        layers.push(claim(&layer.name, inherited).filter(|_| !layer.is_group));
    }
    let has = |kind| slices.iter().chain(&layers).flatten().any(|it| it.0 == Meaning::Kind(kind));
    let hit_is_body = has(BoxKind::Attack) && !has(BoxKind::Hurt);
    let settle = |(meaning, rule)| match meaning {
        Meaning::Kind(kind) => (kind, rule),
        Meaning::Hit if hit_is_body => (BoxKind::Hurt, BoxRule::HitIsBody),
        Meaning::Hit => (BoxKind::Attack, rule),
    };
    [slices, layers].map(|claims| claims.into_iter().map(|claim| claim.map(settle)).collect())
}
