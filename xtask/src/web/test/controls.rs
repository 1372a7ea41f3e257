//! Presses at awkward times and in awkward places, and the page's own buttons.

use anyhow::{Result, ensure};

use super::{FIRST_CARD, WALK_LEFT, WALK_RIGHT, expect_fit, expect_move, hero, open, title};
use crate::web::Site;
use crate::web::page::{Device, Page};

const GHOST_CARD: [u32; 2] = [160, 70];
const BRAWLER_CARD: [u32; 2] = [108, 120];
/// On the ghost's title, and nowhere in its house.
const MOON: u32 = 0xecc577;
const CREAM: u32 = 0xfff4e0;
/// The brawler's first hero wears them.
const JEANS: u32 = 0x3f5fb8;

fn tap_picture(page: &mut Page, pixel: [u32; 2]) -> Result<()> {
    let at = page.on_page(pixel)?;
    page.tap(at)
}

fn tap_button(page: &mut Page, code: &str) -> Result<()> {
    let at = page.button(code)?;
    page.tap(at)
}

/// Both cards are in the upper half, where a tap is a jump that is held for half a second.
pub(super) fn early_presses(page: &mut Page, site: &Site) -> Result<()> {
    open(page, site, Device::UprightPhone)?;
    tap_picture(page, FIRST_CARD)?;
    let right = page.on_page(WALK_RIGHT)?;
    page.press(&[right])?;
    expect_move(page, [1, 0], "a finger, at once", |page| page.play(15))?;
    page.lift_all()?;

    tap_button(page, "Escape")?;
    tap_picture(page, GHOST_CARD)?;
    ensure!(!page.find(MOON)?.is_empty(), "the tap that chose the ghost skipped its title");
    tap_picture(page, GHOST_CARD)?;
    ensure!(page.find(MOON)?.is_empty(), "a second tap did not start the ghost");
    Ok(())
}

pub(super) fn lost_focus(page: &mut Page, site: &Site) -> Result<()> {
    open(page, site, Device::Desktop)?;
    page.hold_key("Enter", 3)?;
    let right = page.on_page(WALK_RIGHT)?;
    page.mouse("mousePressed", right)?;
    expect_move(page, [1, 0], "the mouse", |page| page.play(12))?;
    page.look_away()?;
    page.play(9)?;
    expect_move(page, [0, 0], "the mouse, after another tab", |page| page.play(12))?;
    page.mouse("mouseReleased", right)?;

    page.key("keyDown", "ArrowLeft", 0)?;
    expect_move(page, [-1, 0], "the left arrow", |page| page.play(9))?;
    page.shift_tab()?;
    page.play(9)?;
    expect_move(page, [0, 0], "the arrow, after Shift+Tab", |page| page.play(12))?;
    page.key("keyUp", "ArrowLeft", 0)
}

pub(super) fn buttons(page: &mut Page, site: &Site) -> Result<()> {
    open(page, site, Device::SidewaysPhone)?;
    let menu = title(page)?;
    tap_picture(page, FIRST_CARD)?;
    let [right, rewind] = [page.on_page(WALK_RIGHT)?, page.button("Backspace")?];
    let hold = |page: &mut Page, at, ticks| {
        page.press(&[at])?;
        page.play(ticks)?;
        page.lift_all()
    };
    expect_move(page, [1, 0], "a finger", |page| hold(page, right, 24))?;
    expect_move(page, [-1, 0], "Rewind", |page| hold(page, rewind, 9))?;
    tap_button(page, "KeyP")?;
    tap_button(page, "KeyC")?;
    page.screenshot("sideways-paused")?;
    expect_move(page, [0, 0], "a finger, in a pause", |page| hold(page, right, 12))?;
    let before = hero(page)?;
    tap_button(page, "Comma")?;
    let back = hero(page)?;
    tap_button(page, "Period")?;
    let ahead = hero(page)?;
    ensure!(back[0] < before[0] && ahead[0] > back[0], "steps: {before:?}, {back:?}, {ahead:?}");
    expect_move(page, [-1, 0], "Retry, in a pause", |page| {
        tap_button(page, "KeyR")?;
        page.play(12)
    })?;

    page.become_device(Device::Desktop)?;
    expect_move(page, [1, 0], "the right arrow", |page| page.hold_key("ArrowRight", 18))?;
    focus(page, "Backspace")?;
    expect_move(page, [-1, 0], "Space on Rewind", |page| page.hold_key("Space", 15))?;
    page.screenshot("desktop-focus")?;
    focus(page, "Escape")?;
    page.hold_key("Enter", 3)?;
    ensure!(title(page)? == menu, "Enter on the Menu button did not lead to the menu");
    page.hold_key("ArrowRight", 3)?;
    page.hold_key("Enter", 3)?;
    ensure!(!page.find(MOON)?.is_empty(), "an arrow did not take the keys back to the game");
    Ok(())
}

/// Goes to a button by the keyboard.
fn focus(page: &mut Page, code: &str) -> Result<()> {
    for _ in 0..10 {
        page.shift_tab()?;
        if page.eval(&format!("document.activeElement.dataset.key === '{code}'"))? {
            return Ok(());
        }
    }
    anyhow::bail!("Shift+Tab never reaches the button for {code}")
}

pub(super) fn corners(page: &mut Page, site: &Site) -> Result<()> {
    let hint = |page: &mut Page| -> Result<_> {
        Ok(page.find(CREAM)?.into_iter().filter(|&[_, y]| y > 168.0).count())
    };
    open(page, site, Device::UprightPhone)?;
    let for_fingers = hint(page)?;
    page.hold_key("ArrowLeft", 3)?;
    ensure!(for_fingers < hint(page)? / 2, "a phone that has had no touch shows the keys");
    let keys: bool =
        page.eval("[...document.querySelectorAll('kbd')].some(it => it.checkVisibility())")?;
    ensure!(!keys, "a phone's buttons name keys");

    tap_picture(page, BRAWLER_CARD)?;
    page.screenshot("upright-brawler-title")?;
    tap_picture(page, BRAWLER_CARD)?;
    let jeans = |page: &mut Page| -> Result<_> {
        let first = page.find(JEANS)?.into_iter().find(|&[_, y]| y > 40.0);
        first.ok_or_else(|| anyhow::anyhow!("no brawler is in sight"))
    };
    for device in [Device::UprightPhone, Device::SidewaysPhone] {
        page.become_device(device)?;
        page.play(21)?;
        let [right, bottom]: [f32; 2] = page.eval("[innerWidth - 2, innerHeight - 2]")?;
        let start = jeans(page)?;
        page.press(&[[2.0, bottom]])?;
        page.slide(&[[40.0, bottom]])?;
        page.play(12)?;
        page.lift_all()?;
        let walked = jeans(page)?;
        page.tap([right, bottom])?;
        let jumped = jeans(page)?;
        ensure!(
            walked[0] > start[0] + 6.0 && jumped[1] < walked[1] - 12.0,
            "the corners of the {device:?} took the hero by {start:?}, {walked:?}, {jumped:?}"
        );
        page.play(18)?;
    }
    Ok(())
}

pub(super) fn pixel_ratio(page: &mut Page, site: &Site) -> Result<()> {
    open(page, site, Device::Desktop)?;
    page.hold_key("Enter", 3)?;
    page.become_device(Device::FineDesktop)?;
    page.play(3)?;
    expect_fit(page)?;
    // At twice these coordinates it would be in the right half.
    let left = page.on_page([WALK_LEFT[0] + 80, WALK_LEFT[1]])?;
    expect_move(page, [-1, 0], "the mouse", |page| page.hold_mouse([left; 2], 12))
}
