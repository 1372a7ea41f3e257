//! Two processes on loopback.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, ChildStdout, Stdio};
use std::time::{Duration, Instant};

use crate::{Folder, Run, bot, wallop};

struct Player {
    child: Child,
    stdout: BufReader<ChildStdout>,
}

impl Player {
    fn start(flags: &[&str]) -> Self {
        let mut command = wallop();
        command.args(["play", "brawler", "--headless"]).args(flags);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Self { stdout: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// Waits for it.
    fn next_row(&mut self, label: &str) -> String {
        let line = (&mut self.stdout).lines().next().unwrap().unwrap();
        line.strip_prefix(label).unwrap().trim().into()
    }

    fn is_running(&mut self) -> bool {
        self.child.try_wait().unwrap().is_none()
    }

    fn end(mut self) -> Run {
        let (mut stdout, mut stderr) = (String::new(), String::new());
        self.stdout.read_to_string(&mut stdout).unwrap();
        self.child.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
        Run { code: self.child.wait().unwrap().code(), stdout, stderr }
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Passes packets between `host` and whoever else writes to `socket`, 100 ms late each way, and
/// loses one in ten. Gives how many it lost.
fn relay(socket: &UdpSocket, host: SocketAddr, mut goes_on: impl FnMut() -> bool) -> u32 {
    let (mut rng, mut queue, mut guest, mut lost) =
        (fastrand::Rng::with_seed(8), VecDeque::new(), None, 0);
    socket.set_read_timeout(Some(Duration::from_millis(1))).unwrap();
    while goes_on() {
        let mut buffer = [0; 2048];
        if let Ok((length, from)) = socket.recv_from(&mut buffer) {
            let to = if from == host { guest } else { guest.replace(from).map(|_| host) };
            if rng.u8(0..10) == 0 {
                lost += 1;
            } else {
                let due = Instant::now() + Duration::from_millis(100);
                queue.extend(to.map(|to| (due, to, buffer[..length].to_vec())));
            }
        }
        while let Some((_, to, bytes)) = queue.pop_front_if(|it| it.0 <= Instant::now()) {
            _ = socket.send_to(&bytes, to);
        }
    }
    lost
}

#[test]
fn two_processes_agree_after_3600_ticks_of_delay_and_loss() {
    let (folder, socket) = (Folder::with(&[]), UdpSocket::bind("127.0.0.1:0").unwrap());
    let replay = folder.path("run");
    let mut host =
        Player::start(&["--listen", "127.0.0.1:0", "--save-replay", replay.to_str().unwrap()]);
    let address = host.next_row("listening").parse().unwrap();
    let mut guest = Player::start(&["--join", &socket.local_addr().unwrap().to_string()]);
    let lost = relay(&socket, address, || host.is_running() || guest.is_running());

    let (host, guest) = (host.end().passed(), guest.end().passed());
    assert_eq!(host.row("result"), guest.row("result"));
    assert!(host.row("result").ends_with("after 3600 ticks"));
    assert!(lost > 100 && host.figure("rollbacks") > 100, "{lost} {host:?}");
    assert_eq!(folder.run("replay run --headless").passed().row("result"), "all 3600 ticks match");
}

#[test]
fn silence_is_reported_before_a_match_and_during_one() {
    let deaf = UdpSocket::bind("127.0.0.1:0").unwrap();
    let unanswered = Player::start(&["--join", &deaf.local_addr().unwrap().to_string()]);
    let mut host = Player::start(&["--listen", "127.0.0.1:0"]);
    let guest = Player::start(&["--join", &host.next_row("listening")]);
    assert_eq!(host.next_row("player"), "1");
    drop(guest);
    host.end().failed_with("lost the other player");
    unanswered.end().failed_with("no answer from 127.0.0.1:");
}

#[test]
fn a_port_in_use_and_bad_usage_are_told_apart() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    bot("brawler", &["--listen", &address]).failed_with("cannot use 127.0.0.1:");
    for (game, flags) in [
        ("ghost", &["--listen", &address][..]),
        ("brawler", &["--listen", "70000"]),
        ("brawler", &["--join", "7000"]),
        ("brawler", &["--join", &address, "--listen", &address]),
    ] {
        assert_eq!(bot(game, flags).code, Some(2), "{flags:?}");
    }
}
