//! The keys, their values, and the clients that ask for them.

use crate::flags::{ClientTimeout, Greeting, MaxClients, MaxMemory, MaxRequest, Password, Verbose};
use crate::pool::Threads;
use flagstone::Flag;
use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

#[derive(Default)]
struct Table {
    values: HashMap<String, String>,
    bytes: usize,
}

impl Table {
    fn answer(&mut self, verb: &str, operands: &str) -> String {
        let (key, value) = operands.split_once(' ').unwrap_or((operands, ""));
        let others = self.bytes - self.values.get(key).map_or(0, |old| key.len() + old.len());
        let needed = others + key.len() + value.len();
        match verb {
            "GET" => {
                return self
                    .values
                    .get(key)
                    .map_or("NONE".into(), |value| format!("VALUE {value}"));
            }
            "SET" if needed as u64 > MaxMemory::get().get() => return "ERROR out of memory".into(),
            "SET" => (_, self.bytes) = (self.values.insert(key.into(), value.into()), needed),
            "DEL" => (_, self.bytes) = (self.values.remove(key), others),
            _ => return "ERROR unknown request".into(),
        }
        "OK".into()
    }
}

struct Service {
    table: Mutex<Table>,
    clients: AtomicU32,
    pool: Arc<Threads>,
}

pub fn run(listener: &TcpListener, pool: Arc<Threads>) {
    let service = Arc::new(Service { table: Mutex::default(), clients: AtomicU32::new(0), pool });
    for mut stream in listener.incoming().flatten() {
        if service.clients.load(Relaxed) >= MaxClients::get() {
            let _ = stream.write_all(b"ERROR too many clients\n");
            continue;
        }
        service.clients.fetch_add(1, Relaxed);
        let service = Arc::clone(&service);
        std::thread::spawn(move || {
            let _ = service.serve(&stream);
            service.clients.fetch_sub(1, Relaxed);
        });
    }
}

impl Service {
    fn serve(self: &Arc<Self>, mut stream: &TcpStream) -> io::Result<()> {
        let (mut input, mut is_known) = (BufReader::new(stream), false);
        loop {
            stream.set_read_timeout(Some(ClientTimeout::get()))?;
            let (mut line, limit) = (String::new(), MaxRequest::get().get());
            if input.by_ref().take(limit).read_line(&mut line)? == 0 {
                return Ok(());
            }
            if !line.ends_with('\n') {
                return stream.write_all(b"ERROR the request is too long, or cut short\n");
            }
            let (verb, operands) = line.trim_end().split_once(' ').unwrap_or((line.trim_end(), ""));
            let (verb, operands) = (verb.to_ascii_uppercase(), operands.to_owned());
            let answer = match &*verb {
                "PING" => Greeting::with(|greeting| greeting.escape_debug().to_string()),
                "AUTH" => {
                    is_known = Password::with(|password| password == operands);
                    if is_known { "OK" } else { "ERROR wrong password" }.into()
                }
                _ if !is_known && !Password::with(str::is_empty) => "ERROR send AUTH first".into(),
                "INFO" => {
                    format!("clients={} workers={}", self.clients.load(Relaxed), self.pool.size())
                }
                _ => {
                    let service = Arc::clone(self);
                    self.pool.run(move || service.table.lock().unwrap().answer(&verb, &operands))
                }
            };
            if Verbose::get() {
                crate::log(format_args!(
                    "answered {} with {} bytes",
                    stream.peer_addr()?,
                    answer.len()
                ));
            }
            stream.write_all((answer + "\n").as_bytes())?;
        }
    }
}
