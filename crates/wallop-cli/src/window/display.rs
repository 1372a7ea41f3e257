//! Looks for a display first, because macroquad panics without one.

use std::fmt;

/// Proof that there is somewhere to open a window.
#[derive(Debug)]
pub(crate) struct Display(());

/// Why there is nowhere to open a window.
#[derive(Debug)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "others always have a display"))]
pub(crate) enum NoDisplay {
    Unset,
    NoServer {
        name: String,
    },
    /// There is a display, but macroquad could not use it: most often it lacks OpenGL.
    Unusable {
        reason: String,
    },
}

impl Display {
    #[cfg(not(target_os = "linux"))]
    pub(crate) fn find() -> Result<Self, NoDisplay> {
        Ok(Self(()))
    }

    /// macroquad speaks X11, also under Wayland. A whole handshake shows that a server is there
    /// and that it lets us in.
    #[cfg(target_os = "linux")]
    pub(crate) fn find() -> Result<Self, NoDisplay> {
        use std::{env, sync::mpsc, thread, time::Duration};

        let name =
            env::var_os("DISPLAY").filter(|name| !name.is_empty()).ok_or(NoDisplay::Unset)?;
        // A forwarded display whose far end has gone may never answer.
        let (sender, answer) = mpsc::channel();
        thread::spawn(move || drop(sender.send(x11rb::connect(None).ok())));
        match answer.recv_timeout(Duration::from_secs(5)) {
            Ok(Some((connection, _))) => {
                // A bare server resets when its last client leaves, and would refuse the window.
                std::mem::forget(connection);
                Ok(Self(()))
            }
            _ => Err(NoDisplay::NoServer { name: name.to_string_lossy().into_owned() }),
        }
    }
}

impl fmt::Display for NoDisplay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => f.write_str("DISPLAY is not set"),
            Self::NoServer { name } => write!(f, "cannot connect to DISPLAY={name}"),
            Self::Unusable { reason } => write!(f, "cannot open an OpenGL window: {reason}"),
        }
    }
}
