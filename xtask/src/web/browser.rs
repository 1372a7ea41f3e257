//! Headless Chromium, driven over its DevTools protocol.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, io, thread};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Message, WebSocket};

const NAMES: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];

const FLAGS: [&str; 11] = [
    "--headless",
    "--remote-debugging-port=0",
    "--no-first-run",
    // WebGL with no graphics card.
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    // It has no business beyond this machine.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/// Only a browser that has hung takes this long to answer.
const PATIENCE: Duration = Duration::from_secs(120);

pub(super) struct Browser {
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    calls: u64,
    /// The errors that its pages have logged or thrown.
    pub(super) errors: Vec<String>,
    process: Process,
}

struct Process {
    child: Child,
    _profile: TempDir,
}

impl Browser {
    pub(super) fn launch() -> Result<Self> {
        let mut process = Process::spawn()?;
        let (socket, _) = tungstenite::connect(process.address()?)?;
        if let MaybeTlsStream::Plain(stream) = socket.get_ref() {
            stream.set_read_timeout(Some(PATIENCE))?;
        }
        Ok(Self { socket, calls: 0, errors: Vec::new(), process })
    }

    /// Calls a method of a page's session, or with none of the browser itself.
    pub(super) fn call(
        &mut self,
        session: Option<&str>,
        method: &str,
        params: Value,
    ) -> Result<Value> {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": params });
        if let Some(session) = session {
            call["sessionId"] = session.into();
        }
        self.socket.send(Message::text(call.to_string()))?;
        loop {
            let message = self.socket.read().with_context(|| format!("no answer to {method}"))?;
            let mut message: Value = serde_json::from_str(message.to_text()?)?;
            if message["id"] == self.calls {
                ensure!(message["error"].is_null(), "{method}: {}", message["error"]);
                return Ok(message["result"].take());
            }
            self.errors.extend(error_in(&message).map(Value::to_string));
        }
    }
}

fn error_in(event: &Value) -> Option<&Value> {
    let params = &event["params"];
    match event["method"].as_str()? {
        "Runtime.exceptionThrown" => Some(&params["exceptionDetails"]),
        "Runtime.consoleAPICalled" => (params["type"] == "error").then_some(&params["args"]),
        "Log.entryAdded" => {
            let entry = &params["entry"];
            // A wrong call of WebGL is logged as a mere warning.
            let is_of_webgl = entry["text"].as_str()?.contains("INVALID_");
            (entry["level"] == "error" || is_of_webgl).then_some(&entry["text"])
        }
        _ => None,
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Closed in good order, it leaves no helper writing to its profile.
        if self.call(None, "Browser.close", json!({})).is_ok() {
            let _ = self.process.child.wait();
        }
    }
}

impl Process {
    fn spawn() -> Result<Self> {
        let profile = TempDir::new()?;
        let mut flags = FLAGS.map(String::from).to_vec();
        flags.push(format!("--user-data-dir={}", profile.path().display()));
        // Its sandbox refuses to start as root.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&profile.path().metadata()?) == 0 {
            flags.push("--no-sandbox".into());
        }
        let names = env::var("CHROMIUM").map_or(NAMES.map(String::from).to_vec(), |it| vec![it]);
        let spawn = |name| {
            Command::new(name)
                .args(&flags)
                .stdout(Stdio::null())
                .stderr(Stdio::piped())
                .spawn()
                .ok()
        };
        let child = names.iter().find_map(spawn).with_context(|| {
            format!("cannot run {}: install Chromium, or name it in CHROMIUM", names.join(" or "))
        })?;
        Ok(Self { child, _profile: profile })
    }

    /// Waits for it to say where it listens.
    fn address(&mut self) -> Result<String> {
        let mut log = BufReader::new(self.child.stderr.take().context("it has no log")?);
        let mut said = String::new();
        while log.read_line(&mut said)? > 0 {
            if let Some((_, address)) = said.split_once("DevTools listening on ") {
                // A full pipe would stop it.
                thread::spawn(move || io::copy(&mut log, &mut io::sink()));
                return Ok(address.trim().to_owned());
            }
        }
        bail!("Chromium did not start:\n{said}")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
