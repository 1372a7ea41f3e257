//! The arcade's page as a player has it: keys, a mouse and fingers go in, and a picture comes out.

use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::browser::Browser;

/// In the page's own pixels.
pub(super) type Point = [f32; 2];

#[derive(Clone, Copy, Debug)]
pub(super) enum Device {
    Desktop,
    /// The same window, moved to a monitor with a finer grain.
    FineDesktop,
    UprightPhone,
    SidewaysPhone,
}

pub(super) struct Page<'a> {
    pub(super) browser: Browser,
    session: String,
    screenshots: Option<&'a Path>,
}

impl<'a> Page<'a> {
    pub(super) fn blank(screenshots: Option<&'a Path>) -> Result<Self> {
        let mut browser = Browser::launch()?;
        let tab = browser.call(None, "Target.createTarget", json!({ "url": "about:blank" }))?;
        let tab = json!({ "targetId": tab["targetId"], "flatten": true });
        let session = browser.call(None, "Target.attachToTarget", tab)?["sessionId"].take();
        let mut page = Self { browser, session: serde_json::from_value(session)?, screenshots };
        for method in ["Page.enable", "Runtime.enable", "Log.enable"] {
            page.call(method, json!({}))?;
        }
        let probe = json!({ "source": include_str!("probe.js") });
        page.call("Page.addScriptToEvaluateOnNewDocument", probe)?;
        Ok(page)
    }

    fn call(&mut self, method: &str, params: Value) -> Result<Value> {
        self.browser.call(Some(&self.session), method, params)
    }

    pub(super) fn eval<T: DeserializeOwned>(&mut self, script: &str) -> Result<T> {
        let params = json!({ "expression": script, "returnByValue": true });
        let mut answer = self.call("Runtime.evaluate", params)?;
        let thrown = &answer["exceptionDetails"];
        ensure!(thrown.is_null(), "`{script}` threw {}", thrown["exception"]["description"]);
        Ok(serde_json::from_value(answer["result"]["value"].take())?)
    }

    pub(super) fn wait_until(&mut self, condition: &str) -> Result<()> {
        for _ in 0..1200 {
            if self.eval(&format!("Boolean({condition})"))? {
                return Ok(());
            }
            thread::sleep(Duration::from_millis(50));
        }
        bail!("`{condition}` never came true")
    }

    /// Returns once the program has started or failed.
    pub(super) fn load(&mut self, url: &str) -> Result<()> {
        self.eval::<bool>("window.isLeft = true")?;
        self.call("Page.navigate", json!({ "url": url }))?;
        self.wait_until("!window.isLeft && (probe.isReady() || document.body?.dataset.state)")
    }

    pub(super) fn become_device(&mut self, device: Device) -> Result<()> {
        let (width, height, is_phone) = match device {
            Device::Desktop | Device::FineDesktop => (1280, 720, false),
            Device::UprightPhone => (390, 844, true),
            Device::SidewaysPhone => (844, 390, true),
        };
        let density = if matches!(device, Device::Desktop) { 1 } else { 2 };
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": density, "mobile": is_phone });
        self.call("Emulation.setDeviceMetricsOverride", metrics)?;
        let touch = json!({ "enabled": is_phone, "maxTouchPoints": 5 });
        self.call("Emulation.setTouchEmulationEnabled", touch)?;
        // Taking a picture has the browser lay the page out anew.
        self.call("Page.captureScreenshot", json!({ "format": "jpeg" })).map(drop)
    }

    /// What the message over the arcade says, if there is one.
    pub(super) fn notice(&mut self) -> Result<Option<String>> {
        self.eval("notice.checkVisibility() ? news.textContent : null")
    }

    pub(super) fn play(&mut self, ticks: u32) -> Result<()> {
        self.eval(&format!("probe.play({ticks})"))
    }

    pub(super) fn hold_key(&mut self, code: &str, ticks: u32) -> Result<()> {
        self.key("keyDown", code, 0)?;
        self.play(ticks)?;
        self.key("keyUp", code, 0)?;
        self.play(3)
    }

    pub(super) fn shift_tab(&mut self) -> Result<()> {
        const SHIFT: u8 = 8;
        self.key("keyDown", "Tab", SHIFT)?;
        self.key("keyUp", "Tab", SHIFT)
    }

    pub(super) fn key(&mut self, kind: &str, code: &str, modifiers: u8) -> Result<()> {
        let key = if code == "Space" { " " } else { code };
        let event = json!({ "type": kind, "code": code, "key": key, "modifiers": modifiers });
        self.call("Input.dispatchKeyEvent", event).map(drop)
    }

    /// Presses the left button at one point, and lets it go at another.
    pub(super) fn hold_mouse(&mut self, [from, to]: [Point; 2], ticks: u32) -> Result<()> {
        self.mouse("mousePressed", from)?;
        self.play(ticks)?;
        self.mouse("mouseMoved", to)?;
        self.mouse("mouseReleased", to)?;
        self.play(3)
    }

    pub(super) fn mouse(&mut self, kind: &str, [x, y]: Point) -> Result<()> {
        let event = json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 });
        self.call("Input.dispatchMouseEvent", event).map(drop)
    }

    /// Goes to another tab, and comes back.
    pub(super) fn look_away(&mut self) -> Result<()> {
        self.wait_until("document.hasFocus()")?;
        let tab =
            self.browser.call(None, "Target.createTarget", json!({ "url": "about:blank" }))?;
        self.wait_until("document.hidden || !document.hasFocus()")?;
        self.browser.call(None, "Target.closeTarget", tab)?;
        self.call("Page.bringToFront", json!({}))?;
        self.wait_until("!document.hidden && document.hasFocus()")
    }

    /// Adds those of these fingers that are not yet down.
    pub(super) fn press(&mut self, fingers: &[Point]) -> Result<()> {
        self.touch("touchStart", fingers)
    }

    pub(super) fn slide(&mut self, fingers: &[Point]) -> Result<()> {
        self.touch("touchMove", fingers)
    }

    pub(super) fn lift_all(&mut self) -> Result<()> {
        self.touch("touchEnd", &[])
    }

    /// It is over before the next frame.
    pub(super) fn tap(&mut self, at: Point) -> Result<()> {
        self.press(&[at])?;
        self.lift_all()?;
        self.play(6)
    }

    fn touch(&mut self, kind: &str, fingers: &[Point]) -> Result<()> {
        let finger = |(id, [x, y]): (usize, &Point)| json!({ "id": id, "x": x, "y": y });
        let points: Vec<_> = fingers.iter().enumerate().map(finger).collect();
        self.call("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }))
            .map(drop)
    }

    /// Where a pixel of the game's picture is.
    pub(super) fn on_page(&mut self, [x, y]: [u32; 2]) -> Result<Point> {
        self.eval(&format!("probe.onPage({x}, {y})"))
    }

    /// Where the button for this key is.
    pub(super) fn button(&mut self, code: &str) -> Result<Point> {
        let button = format!("document.querySelector('[data-key={code}]').getBoundingClientRect()");
        self.eval(&format!("(it => [it.x + it.width / 2, it.y + it.height / 2])({button})"))
    }

    /// The pixels of the game's picture that have this colour.
    pub(super) fn find(&mut self, color: u32) -> Result<Vec<[f32; 2]>> {
        self.eval(&format!("probe.find({color})"))
    }

    pub(super) fn screenshot(&mut self, name: &str) -> Result<()> {
        let Some(folder) = self.screenshots else { return Ok(()) };
        let picture = self.call("Page.captureScreenshot", json!({}))?;
        let png = BASE64_STANDARD.decode(picture["data"].as_str().context("no picture came")?)?;
        super::write(folder, &format!("{name}.png"), &png)
    }
}
