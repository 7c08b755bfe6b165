//! `examples/server`, through its console, its port and its signals.

use crate::process::{ROOT, build, run};
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Barrier, LazyLock};
use std::time::Duration;
use std::{fs, thread};

const PATIENCE: Duration = Duration::from_secs(60);

static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    build(ROOT.as_ref(), &["--example=server", "--features=console,serde"]).unwrap().program
});

/// A server that runs in a folder, and is killed when this is dropped.
struct Server {
    child: Child,
    folder: PathBuf,
    address: String,
}

impl Server {
    fn start(folder: &Path, mut command: Command) -> Self {
        command.args(["--console=console", "--persist=auto", "--port=0"]).current_dir(folder);
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut server = Self { child, folder: folder.into(), address: String::new() };
        let line = BufReader::new(server.child.stdout.as_mut().unwrap()).lines().next();
        server.address = line.expect("it starts").unwrap().replace("listening on ", "");
        server
    }

    fn plain(folder: &Path) -> Self {
        Self::start(folder, Command::new(&*PROGRAM))
    }

    fn console(&self) -> Client {
        let stream = UnixStream::connect(self.folder.join("console")).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Client(BufReader::new(stream))
    }

    /// The answer to the last of some requests.
    fn request(&self, lines: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        writeln!(stream, "{lines}").unwrap();
        BufReader::new(stream).lines().nth(lines.lines().count() - 1).unwrap().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

struct Client(BufReader<UnixStream>);

impl Client {
    fn try_ask(&mut self, request: &str) -> io::Result<String> {
        self.0.get_mut().write_all(format!("{request}\n").as_bytes())?;
        let mut reply = String::new();
        while !reply.lines().last().is_some_and(|line| line == "ok" || line.starts_with("error:")) {
            if self.0.read_line(&mut reply)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        Ok(reply)
    }

    fn ask(&mut self, request: &str) -> String {
        self.try_ask(request).unwrap()
    }

    fn number(&mut self, name: &str) -> u32 {
        self.ask(&format!("get {name}")).split_whitespace().nth(2).unwrap().parse().unwrap()
    }
}

fn eventually(mut is_done: impl FnMut() -> bool) {
    let mut tries = (0..3000).inspect(|_| thread::sleep(Duration::from_millis(10)));
    assert!(tries.any(|_| is_done()));
}

#[test]
fn two_hundred_kills_during_persist_lose_nothing_that_was_acknowledged() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let mut acknowledged = 100;
    for _ in 0..200 {
        let server = Server::plain(folder.path());
        let mut client = server.console();
        // The one that was under way may have reached the disk.
        let found = client.number("max-clients");
        assert!(
            [acknowledged, acknowledged % 10_000 + 1].contains(&found),
            "{found}, not {acknowledged}"
        );
        let writer = thread::spawn(move || {
            let mut last = found;
            while let Ok(reply) =
                client.try_ask(&format!("persist max-clients {}", last % 10_000 + 1))
            {
                assert!(reply.ends_with("ok\n"), "{reply}");
                last = last % 10_000 + 1;
            }
            last
        });
        thread::sleep(Duration::from_micros(rng.u64(..15_000)));
        drop(server);
        acknowledged = writer.join().unwrap();
    }
    assert_ne!(acknowledged, 100);
    assert!(fs::read_dir(&folder).unwrap().count() <= 3);
}

#[test]
fn thirty_two_clients_at_once_leave_the_file_and_the_server_in_agreement() {
    let folder = tempfile::tempdir().unwrap();
    let (server, start) = (Server::plain(folder.path()), Barrier::new(32));
    thread::scope(|scope| {
        for own in 1..=32 {
            let (mut client, start) = (server.console(), &start);
            scope.spawn(move || {
                start.wait();
                for name in ["max-clients", "workers"] {
                    for verb in ["set", "persist"] {
                        let reply = client.ask(&format!("{verb} {name} {own}"));
                        assert!(
                            reply.starts_with(&format!("{name} = ")) && reply.ends_with("ok\n"),
                            "{reply}"
                        );
                    }
                    assert!(
                        (1..=32).contains(&client.number(name))
                            && client.ask("reload").ends_with("ok\n")
                    );
                }
            });
        }
    });
    let values =
        |server: Server| ["max-clients", "workers"].map(|name| server.console().number(name));
    assert_eq!(values(server), values(Server::plain(folder.path())));
}

#[test]
fn a_disk_that_takes_no_more_leaves_the_file_and_the_value() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("auto"), "max-clients = 7\n").unwrap();
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"ulimit -f 0 && exec "$0" "$@""#]).arg(&*PROGRAM);
    let server = Server::start(folder.path(), limited);
    assert!(
        server.console().ask("persist max-clients 8").starts_with("error: cannot write `auto`")
    );
    assert_eq!(server.console().number("max-clients"), 7);
    assert_eq!(fs::read_to_string(folder.path().join("auto")).unwrap(), "max-clients = 7\n");
}

#[test]
fn a_hangup_reloads_the_document_and_the_secret_and_resizes_the_pool() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text| fs::write(folder.path().join(name), text).unwrap();
    write("kv.toml", "workers = 2\n");
    write("secret", "first\n");
    let mut command = Command::new(&*PROGRAM);
    command.arg("--config=kv.toml").env("KV_PASSWORD_FILE", "secret");
    let server = Server::start(folder.path(), command);
    assert_eq!(server.request("GET a"), "ERROR send AUTH first");
    assert_eq!(server.request("AUTH first\nSET a b\nGET a"), "VALUE b");

    write("kv.toml", "workers = 6\n");
    write("secret", "second\n");
    run(Command::new("sh").args(["-c", "kill -HUP $0", &server.child.id().to_string()]));
    eventually(|| server.request("AUTH second\nINFO").ends_with("workers=6"));
    server.console().ask("set workers 1");
    eventually(|| server.request("AUTH second\nINFO").ends_with("workers=1"));

    let mut both = Command::new(&*PROGRAM);
    both.env("KV_PASSWORD", "x").env("KV_PASSWORD_FILE", "secret").args(["--check", "--workers=0"]);
    let ended = run(both.current_dir(&folder));
    assert_eq!((ended.status, ended.err.lines().count()), (Some(2), 2), "{ended:?}");
}

#[test]
fn the_manuals_session_is_real() {
    let manual =
        fs::read_to_string(Path::new(ROOT).join("docs/operating.md")).unwrap().replace('\r', "");
    let session = manual.split_once("$ nc -U kv.sock\n").unwrap().1.split_once("```").unwrap().0;
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("kv.toml"), "max-clients = 500\n").unwrap();
    let mut command = Command::new(&*PROGRAM);
    command.arg("--config=kv.toml");
    let server = Server::start(folder.path(), command);
    let mut client = server.console();
    let requests = session.lines().filter_map(|line| line.strip_prefix("> "));
    let real: String =
        requests.map(|request| format!("> {request}\n{}", client.ask(request))).collect();
    assert!(real == session, "the session is now:\n{real}");
}
