//! The console's socket: its file, and its limits.

use crate::support::{Folder, start, vm};
use flagstone::console::{Console, Limits};
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::time::Duration;

fn connect(path: &Path) -> UnixStream {
    let stream = UnixStream::connect(path).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    stream
}

fn first_line(mut stream: &UnixStream, request: &str) -> String {
    stream.write_all(request.as_bytes()).unwrap();
    BufReader::new(stream).lines().next().unwrap().unwrap()
}

#[test]
fn it_is_private_and_replaces_only_a_dead_socket() {
    vm!();
    let (console, folder) = (Console::new(start::<Vm>("")), Folder::new());
    let (file, link, path) =
        (folder.write("file", "mine"), folder.path("link"), folder.path("socket"));
    let other = UnixListener::bind(&path).unwrap();
    symlink(&path, &link).unwrap();
    assert_eq!(console.bind(&path).unwrap_err().kind(), ErrorKind::AddrInUse);
    drop(other);
    for taken in [&file, &link, folder.0.path()] {
        assert_eq!(console.bind(taken).unwrap_err().kind(), ErrorKind::AlreadyExists);
    }

    let socket = console.bind(&path).unwrap();
    assert_eq!(path.metadata().unwrap().mode() & 0o777, 0o600);
    let mut client = connect(&path);
    assert_eq!(first_line(&client, "get limit\n"), "limit = 100");
    drop(socket);
    assert_eq!(client.read(&mut [0]).unwrap(), 0);
    assert_eq!((path.exists(), folder.read("file")), (false, "mine".into()));
}

#[test]
fn a_stuck_client_holds_up_nobody_and_one_too_many_is_told() {
    vm!();
    let folder = Folder::new();
    let path = folder.path("socket");
    let _socket =
        Console::new(start::<Vm>("")).bind_with(&path, Limits::default().clients(3)).unwrap();
    let (mut deaf, mut halting, served) = (connect(&path), connect(&path), connect(&path));
    deaf.write_all("list\n".repeat(2000).as_bytes()).unwrap();
    halting.write_all(b"set lim").unwrap();
    assert_eq!(first_line(&served, "set limit 5\n"), "limit = 5");
    assert_eq!(
        first_line(&connect(&path), ""),
        "error: the console takes at most 3 clients at once"
    );
}

#[test]
fn an_idle_client_is_closed() {
    vm!();
    let (folder, limits) = (Folder::new(), Limits::default().idle(Duration::from_millis(50)));
    let _socket = Console::new(start::<Vm>("")).bind_with(folder.path("socket"), limits).unwrap();
    let mut all = String::new();
    connect(&folder.path("socket")).read_to_string(&mut all).unwrap();
    assert_eq!(all, "error: closing, since no line has come for 50ms\n");
}
