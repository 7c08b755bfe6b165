//! The console on a Unix socket. Each client has a thread, so one that is stuck holds up no other.

use super::session::{self, Reply};
use crate::startup::lock_folder;
use core::cell::Cell;
use core::fmt;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fd::OwnedFd;
use rustix::io::{Errno, FdFlags};
use rustix::net::{self, AddressFamily, SendFlags, SocketAddrUnix, SocketType};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};
use std::{boxed::Box, format, fs, net::Shutdown, process, thread, vec::Vec};

/// What clients of a [`Socket`] may take. That has an example.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Limits {
    clients: usize,
    idle: Duration,
}

impl Default for Limits {
    /// 64 clients, and five minutes.
    fn default() -> Self {
        Self { clients: 64, idle: Duration::from_secs(300) }
    }
}

impl Limits {
    /// How many are served at once. One more is sent an error and closed.
    pub fn clients(self, clients: usize) -> Self {
        Self { clients, ..self }
    }

    /// How long one may take to send a whole line, or to take a whole reply. It is then closed.
    pub fn idle(self, idle: Duration) -> Self {
        Self { idle, ..self }
    }
}

/// A console that is being served. Dropping it closes every client and removes the socket's file.
///
/// ```
/// use flagstone::Registry;
/// use flagstone::console::{Console, Limits};
/// use std::io::{BufRead, BufReader, Write};
///
/// flagstone::registry! {
///     pub Server: ();
///     /// Connections at once.
///     pub Limit: u32 = 100, live;
/// }
/// let startup = Server::startup().arguments([""; 0]);
/// startup.try_init()?;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("console");
/// let _socket = Console::new(startup).bind_with(&path, Limits::default().clients(4))?;
///
/// let mut client = std::os::unix::net::UnixStream::connect(&path)?;
/// client.write_all(b"get limit\n")?;
/// assert_eq!(BufReader::new(client).lines().next().unwrap()?, "limit = 100");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "the console ends when this is dropped"]
pub struct Socket {
    path: PathBuf,
    /// The device and the inode of its file, which may have been replaced by another's.
    identity: (u64, u64),
    /// A forked child must leave its parent's console alone.
    process: u32,
    /// The thread that accepts ends when this is shut down.
    alarm: UnixStream,
    acceptor: Option<thread::JoinHandle<()>>,
}

impl Socket {
    pub(super) fn bind(
        path: &Path,
        limits: Limits,
        reply: Box<Reply<'static>>,
    ) -> io::Result<Self> {
        let (listener, (alarm, bell)) = (listen(path)?, UnixStream::pair()?);
        let path = std::path::absolute(path)?;
        let mut socket = Self {
            identity: identity(&path)?,
            path,
            process: process::id(),
            alarm,
            acceptor: None,
        };
        let acceptor = Acceptor { listener, limits, reply: reply.into(), clients: Vec::new() };
        socket.acceptor = Some(spawn(move || acceptor.run(&bell))?);
        Ok(socket)
    }

    /// Serves for as long as the program runs. The next start replaces the file that this leaves.
    pub fn forever(self) {
        core::mem::forget(self);
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        let acceptor = self.acceptor.take();
        if self.process != process::id() {
            return core::mem::forget(acceptor);
        }
        if identity(&self.path).is_ok_and(|identity| identity == self.identity) {
            let _ = fs::remove_file(&self.path);
        }
        let _ = self.alarm.shutdown(Shutdown::Both);
        let _ = acceptor.map(thread::JoinHandle::join);
    }
}

impl fmt::Debug for Socket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Socket").field("path", &self.path).finish_non_exhaustive()
    }
}

fn identity(path: &Path) -> io::Result<(u64, u64)> {
    fs::symlink_metadata(path).map(|file| (file.dev(), file.ino()))
}

fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<thread::JoinHandle<()>> {
    thread::Builder::new().name("flag console".into()).spawn(work)
}

fn new_socket() -> io::Result<OwnedFd> {
    let socket = net::socket(AddressFamily::UNIX, SocketType::STREAM, None)?;
    rustix::io::fcntl_setfd(&socket, FdFlags::CLOEXEC)?;
    rustix::io::ioctl_fionbio(&socket, true)?;
    Ok(socket)
}

fn listen(path: &Path) -> io::Result<UnixListener> {
    const PRIVATE: rustix::fs::Mode = rustix::fs::Mode::from_raw_mode(0o600);
    let absolute = std::path::absolute(path)?;
    // Between `bind` and `listen` a socket looks dead, so those who start at once take turns.
    let _turn = absolute.parent().map(lock_folder);
    let (socket, address) = (new_socket()?, SocketAddrUnix::new(path)?);
    // Linux gives the file this mode as it makes it. Elsewhere the mode is set next, and nobody can
    // connect before `listen`.
    let is_private = rustix::fs::fchmod(&socket, PRIVATE).is_ok() && cfg!(target_os = "linux");
    match net::bind(&socket, &address) {
        Err(Errno::ADDRINUSE) => {
            remove_if_dead(path, &address)?;
            net::bind(&socket, &address)?;
        }
        result => result?,
    }
    if !is_private {
        rustix::fs::chmod(path, PRIVATE)?;
    }
    net::listen(&socket, 128)?;
    Ok(socket.into())
}

fn remove_if_dead(path: &Path, address: &SocketAddrUnix) -> io::Result<()> {
    if !fs::symlink_metadata(path)?.file_type().is_socket() {
        return Err(io::Error::new(ErrorKind::AlreadyExists, "it exists, and is not a socket"));
    }
    match net::connect(new_socket()?, address) {
        Err(Errno::CONNREFUSED) => fs::remove_file(path),
        _ => Err(io::Error::new(ErrorKind::AddrInUse, "another program may be listening on it")),
    }
}

struct Acceptor {
    listener: UnixListener,
    limits: Limits,
    reply: Arc<Reply<'static>>,
    clients: Vec<Weak<UnixStream>>,
}

impl Acceptor {
    fn run(mut self, bell: &UnixStream) {
        loop {
            let mut ready =
                [PollFd::new(bell, PollFlags::IN), PollFd::new(&self.listener, PollFlags::IN)];
            if poll(&mut ready, None).is_ok() && !ready[0].revents().is_empty() {
                break;
            }
            match self.listener.accept() {
                Ok((stream, _)) => self.admit(Arc::new(stream)),
                // The process may be out of descriptors for a while.
                Err(_) => thread::sleep(Duration::from_millis(20)),
            }
        }
        for client in self.clients.iter().filter_map(Weak::upgrade) {
            let _ = client.shutdown(Shutdown::Both);
        }
    }

    fn admit(&mut self, stream: Arc<UnixStream>) {
        self.clients.retain(|client| client.strong_count() > 0);
        let (Limits { clients, idle }, reply) = (self.limits, Arc::clone(&self.reply));
        if !is_same_user(&stream) {
            return dismiss(&stream, format_args!("the console is only for its own user"));
        }
        if self.clients.len() >= clients {
            return dismiss(
                &stream,
                format_args!("the console takes at most {clients} clients at once"),
            );
        }
        self.clients.push(Arc::downgrade(&stream));
        // Without a thread, the client is closed.
        let _ = spawn(move || {
            let client = Client { stream: &stream, idle, since: Cell::new(Some(Instant::now())) };
            let served = stream
                .set_nonblocking(false)
                .and_then(|()| session::run(&mut &client, &mut &client, &*reply));
            // A client that has not taken a whole reply would find this in the middle of it.
            if served.is_err_and(|why| why.kind() == ErrorKind::TimedOut) {
                dismiss(&stream, format_args!("closing, since no line has come for {idle:?}"));
            }
        });
    }
}

/// The file's mode keeps out all but the owner and root. Where the system tells, root is out too.
fn is_same_user(_stream: &UnixStream) -> bool {
    #[cfg(any(target_os = "linux", target_os = "android"))]
    return net::sockopt::socket_peercred(_stream)
        .is_ok_and(|peer| peer.uid == rustix::process::geteuid());
    #[cfg(not(any(target_os = "linux", target_os = "android")))]
    return true;
}

/// A host that is not written in Rust may not ignore `SIGPIPE`.
#[cfg(any(target_os = "linux", target_os = "android", target_os = "freebsd"))]
const QUIETLY: SendFlags = SendFlags::NOSIGNAL;
#[cfg(not(any(target_os = "linux", target_os = "android", target_os = "freebsd")))]
const QUIETLY: SendFlags = SendFlags::empty();

/// Tells a client why it is closed, if that takes no waiting.
fn dismiss(stream: &UnixStream, why: fmt::Arguments<'_>) {
    let _ = net::send(stream, format!("error: {why}\n").as_bytes(), QUIETLY | SendFlags::DONTWAIT);
}

/// A stream on which a whole line or reply has a time limit, so that a trickle does not extend it.
struct Client<'a> {
    stream: &'a UnixStream,
    idle: Duration,
    /// When the line or the reply at hand was begun. It is `None` between the two.
    since: Cell<Option<Instant>>,
}

impl Client<'_> {
    fn time_left(&self) -> Option<Duration> {
        let since = self.since.get().unwrap_or_else(Instant::now);
        self.since.set(Some(since));
        Some(self.idle.saturating_sub(since.elapsed())).filter(|left| !left.is_zero())
    }
}

impl Read for &Client<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.set_read_timeout(Some(self.time_left().ok_or(ErrorKind::TimedOut)?))?;
        match { self.stream }.read(buffer) {
            Err(why) if why.kind() == ErrorKind::WouldBlock => Err(ErrorKind::TimedOut.into()),
            result => result,
        }
    }
}

impl Write for &Client<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.set_write_timeout(Some(self.time_left().ok_or(ErrorKind::WouldBlock)?))?;
        Ok(net::send(self.stream, bytes, QUIETLY)?)
    }

    fn write_all(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        self.since.set(None);
        while !bytes.is_empty() {
            match self.write(bytes) {
                Err(why) if why.kind() == ErrorKind::Interrupted => {}
                written => bytes = &bytes[written?..],
            }
        }
        self.since.set(None);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
