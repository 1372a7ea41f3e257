//! Why a window did not open.

use std::{env, fmt};

/// What macroquad said. Most often there is no X server, or it lacks OpenGL.
#[derive(Debug)]
pub(crate) struct NoDisplay(pub(super) String);

impl fmt::Display for NoDisplay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(reason) = self;
        // On Linux macroquad speaks X11, also under Wayland.
        match env::var_os("DISPLAY").filter(|name| !name.is_empty()) {
            _ if cfg!(not(target_os = "linux")) => write!(f, "cannot open a window: {reason}"),
            None => f.write_str("DISPLAY is not set"),
            Some(name) => write!(f, "cannot open a window on DISPLAY={}: {reason}", name.display()),
        }
    }
}
