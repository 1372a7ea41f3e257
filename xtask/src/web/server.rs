//! Serves a site from memory, so that no request can name a file on the disk.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::thread;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response};

use super::Site;

/// Listens on the loopback address until it is dropped.
pub(super) struct Server(Arc<tiny_http::Server>);

impl Server {
    pub(super) fn start(site: Site, port: u16) -> Result<Self> {
        let server = tiny_http::Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
            anyhow!("cannot listen on port {port} ({cause}): try another --port")
        })?;
        let server = Arc::new(server);
        let listener = Arc::clone(&server);
        thread::spawn(move || listener.incoming_requests().for_each(|it| answer(&site, it)));
        Ok(Self(server))
    }

    pub(super) fn url(&self) -> String {
        format!("http://{}/", self.0.server_addr())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.unblock();
    }
}

fn answer(site: &Site, request: Request) {
    let path = request.url().split('?').next().unwrap_or_default();
    let name = if path == "/" { "index.html" } else { path.trim_start_matches('/') };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        _ => "application/wasm",
    };
    let header = |name, value| Header::from_bytes(name, value).expect("it is ASCII");
    let response = match site.get(name) {
        Some(bytes) => Response::from_data(&**bytes).with_header(header("Content-Type", kind)),
        None => Response::from_string("There is no such file.").with_status_code(404),
    };
    // A browser that has gone away is no reason to stop.
    let _ = request.respond(response.with_header(header("Cache-Control", "no-store")));
}
