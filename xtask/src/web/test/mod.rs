//! Plays the page in Chromium. It sees only what a player would: the hero is found by its fur.

mod controls;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::page::{Device, Page};
use super::server::Server;
use super::{PROGRAM, Site, build_site};

const FUR: u32 = 0xf08a3c;
const GOLD: u32 = 0xffd84a;

const FIRST_CARD: [u32; 2] = [56, 70];
const WALK_LEFT: [u32; 2] = [60, 150];
const WALK_RIGHT: [u32; 2] = [260, 150];
const JUMP_RIGHT: [u32; 2] = [260, 40];

/// Text that only the commands, `render`, the recorder and the scripts hold.
const COMMAND_LINE_TEXT: [&str; 4] = ["Usage:", "<svg", "NETSCAPE2.0", "passed a checkpoint"];

type Trial = fn(&mut Page, &Site) -> Result<()>;

pub(crate) fn test(screenshots: Option<&Path>) -> Result<()> {
    let site = build_site()?;
    let program = String::from_utf8_lossy(&site[PROGRAM]);
    let stray = COMMAND_LINE_TEXT.into_iter().find(|text| program.contains(text));
    ensure!(stray.is_none(), "{PROGRAM} holds code for the command line: {stray:?} is in it");

    let trials: [(&str, Trial); 9] = [
        ("keys and the mouse move the hero", keys_and_mouse),
        ("fingers move it, on a page that fits a phone", fingers),
        ("a press just after choosing a game counts", controls::early_presses),
        ("nothing stays down when the tab loses focus", controls::lost_focus),
        ("a finger pauses, steps and rewinds, and so do the buttons by key", controls::buttons),
        ("the game has the corners of a phone, and names no keys there", controls::corners),
        ("the mouse is true after the pixel ratio changes", controls::pixel_ratio),
        ("every game plays", every_game),
        ("a missing or damaged program is reported", failures),
    ];
    let mut page = Page::blank(screenshots)?;
    for (name, trial) in trials {
        let outcome = trial(&mut page, &site);
        let errors = page.browser.errors.join("\n");
        if outcome.is_err() || !errors.is_empty() {
            page.screenshot("fault")?;
            outcome.with_context(|| format!("not so: {name}\n{errors}"))?;
            bail!("errors in the console, while checking that {name}:\n{errors}");
        }
        println!("ok  {name}");
    }
    Ok(())
}

fn open(page: &mut Page, site: &Site, device: Device) -> Result<()> {
    let server = Server::start(site.clone(), 0)?;
    page.become_device(device)?;
    page.load(&server.url())?;
    let notice = page.notice()?;
    ensure!(notice.as_deref() == Some("Loading…"), "before the first frame it says {notice:?}");
    page.screenshot("loading")?;
    page.play(6)?;
    let notice = page.notice()?;
    ensure!(notice.is_none(), "after the first frame it says {notice:?}");
    expect_fit(page)
}

fn expect_fit(page: &mut Page) -> Result<()> {
    let misfits: Vec<String> = page.eval("probe.misfits()")?;
    ensure!(misfits.is_empty(), "the page does not fit: {}", misfits.join(", "));
    Ok(())
}

/// The menu is known by the gold of its title.
fn title(page: &mut Page) -> Result<Vec<[f32; 2]>> {
    Ok(page.find(GOLD)?.into_iter().filter(|&[_, y]| y < 36.0).collect())
}

/// In the picture. Near the level's start the camera stands still, so this follows the hero.
fn hero(page: &mut Page) -> Result<[f32; 2]> {
    let fur = page.find(FUR)?;
    // A caption can hide half of it.
    ensure!((8..100).contains(&fur.len()), "no fox is in sight: {} pixels of fur", fur.len());
    Ok([0, 1].map(|axis| fur.iter().map(|it| it[axis]).sum::<f32>() / fur.len() as f32))
}

/// `way` is -1, 0 or 1 on each axis.
fn expect_move(
    page: &mut Page,
    way: [i8; 2],
    cause: &str,
    act: impl FnOnce(&mut Page) -> Result<()>,
) -> Result<()> {
    let from = hero(page)?;
    act(page)?;
    let to = hero(page)?;
    // Less than this is the sprite's own stirring.
    let went = [0, 1].map(|axis| ((to[axis] - from[axis]) / 6.0).clamp(-1.0, 1.0) as i8);
    ensure!(went == way, "{cause} took the hero from {from:?} to {to:?}, and not by {way:?}");
    println!("    {cause}: {from:.0?} to {to:.0?}");
    Ok(())
}

fn keys_and_mouse(page: &mut Page, site: &Site) -> Result<()> {
    open(page, site, Device::Desktop)?;
    page.screenshot("desktop-menu")?;
    let menu = title(page)?;
    page.hold_key("Escape", 3)?;
    page.hold_key("Enter", 30)?;
    ensure!(title(page)? != menu, "Enter started no game");

    expect_move(page, [0, 0], "nothing", |page| page.play(15))?;
    expect_move(page, [1, 0], "the right arrow", |page| page.hold_key("ArrowRight", 15))?;
    page.play(15)?;
    expect_move(page, [0, -1], "Space", |page| page.hold_key("Space", 12))?;
    page.screenshot("desktop-jump")?;
    page.play(45)?;

    let (left, beside) = (page.on_page(WALK_LEFT)?, [30.0, 600.0]);
    expect_move(page, [-1, 0], "the mouse", |page| page.hold_mouse([left, beside], 12))?;
    page.play(9)?;
    expect_move(page, [0, 0], "letting go beside the canvas", |page| page.play(15))?;

    let button = page.button("Escape")?;
    page.hold_mouse([button; 2], 3)?;
    ensure!(title(page)? == menu, "the Menu button did not lead to the menu");
    page.hold_key("Enter", 6)?;
    ensure!(title(page)? != menu, "the keys are lost after a click on a button");
    Ok(())
}

fn fingers(page: &mut Page, site: &Site) -> Result<()> {
    open(page, site, Device::UprightPhone)?;
    page.screenshot("upright-menu")?;
    let (menu, card) = (title(page)?, page.on_page(FIRST_CARD)?);
    page.tap(card)?;
    page.play(30)?;
    let right = page.on_page(WALK_RIGHT)?;
    page.press(&[right])?;
    expect_move(page, [1, 0], "a finger", |page| page.play(21))?;
    page.screenshot("upright-walk")?;
    page.lift_all()?;
    page.play(15)?;

    page.become_device(Device::SidewaysPhone)?;
    page.play(3)?;
    expect_fit(page)?;
    // Neither does this alone: one walks left, and the other jumps to the right.
    let (walk, jump) = (page.on_page(WALK_LEFT)?, page.on_page(JUMP_RIGHT)?);
    expect_move(page, [-1, -1], "two fingers", |page| {
        page.press(&[walk])?;
        page.press(&[walk, jump])?;
        page.play(21)
    })?;
    page.screenshot("sideways-two-fingers")?;
    page.lift_all()?;

    // A pinch and a swipe, on the canvas and beside it.
    for x in [400.0, 30.0] {
        page.press(&[[x, 290.0], [x, 310.0]])?;
        for spread in [30.0, 55.0, 80.0] {
            page.slide(&[[x, 290.0 - 3.0 * spread], [x, 300.0 + spread]])?;
        }
        page.lift_all()?;
    }
    page.play(3)?;
    expect_fit(page)?;

    let button = page.button("Escape")?;
    page.press(&[walk])?;
    page.press(&[walk, button])?;
    page.lift_all()?;
    page.play(6)?;
    ensure!(title(page)? == menu, "the Menu button did not lead to the menu");
    page.become_device(Device::UprightPhone)?;
    page.play(3)?;
    expect_fit(page)
}

/// Goes through the menu until it is back at the first game.
fn every_game(page: &mut Page, site: &Site) -> Result<()> {
    open(page, site, Device::SidewaysPhone)?;
    let menu = title(page)?;
    let is_at_top = |page: &mut Page| -> Result<_> {
        let pixel = [FIRST_CARD[0] as f32, 49.0];
        Ok(page.find(GOLD)?.contains(&pixel))
    };
    ensure!(is_at_top(page)?, "the first card has no golden rim");
    for game in 1.. {
        page.hold_key("Enter", 6)?;
        page.hold_key("Space", 24)?;
        page.hold_key("ArrowRight", 24)?;
        let (from, to) = (page.on_page([200, 140])?, page.on_page([220, 120])?);
        page.press(&[from])?;
        page.slide(&[to])?;
        page.play(24)?;
        page.lift_all()?;
        let colors: u32 = page.eval("probe.countColors()")?;
        ensure!(title(page)? != menu && colors > 4, "game {game} shows no picture of its own");
        for (device, name) in
            [(Device::UprightPhone, "upright"), (Device::SidewaysPhone, "sideways")]
        {
            page.become_device(device)?;
            page.play(3)?;
            page.screenshot(&format!("game-{game}-{name}"))?;
        }
        page.hold_key("Escape", 3)?;
        ensure!(title(page)? == menu, "Esc did not leave game {game}");
        page.hold_key("ArrowRight", 3)?;
        if is_at_top(page)? {
            ensure!(game > 1, "the right arrow chose no other game");
            println!("    {game} games");
            break;
        }
        ensure!(game < 20, "the menu has no end");
    }
    Ok(())
}

fn failures(page: &mut Page, site: &Site) -> Result<()> {
    let (mut missing, mut damaged) = (site.clone(), site.clone());
    missing.remove(PROGRAM);
    damaged.insert(PROGRAM, site[PROGRAM][..1000].to_vec());
    page.become_device(Device::UprightPhone)?;
    for (site, cause) in [(missing, "404"), (damaged, "WebAssembly")] {
        let server = Server::start(site, 0)?;
        page.load(&server.url())?;
        let notice = page.notice()?.unwrap_or_default();
        ensure!(notice.contains("cannot run") && notice.contains(cause), "it says {notice:?}");
        // This also shows that the other trials would have heard of an error.
        ensure!(!std::mem::take(&mut page.browser.errors).is_empty(), "the console had no error");
        page.screenshot(&format!("failure-{cause}"))?;
    }
    Ok(())
}
