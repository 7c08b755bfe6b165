//! Small programs that start up in different ways and print what they got.

use flagstone::{Flag, List, Registry, Started, Startup};
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

flagstone::flags! {
    /// A server.
    pub group Server;
    /// Encrypt connections.
    pub Tls: bool = false;
    /// Threads that serve.
    pub Threads: u32 = 1, range(1..=64), deprecated_alias("cpus");
    /// What to call it.
    pub Title: &'static str = "untitled";
    /// Peers to call.
    pub Peers: List<&'static str> = &[];
}
flagstone::registry!(pub Daemon: (Server, flagstone::Standard));

// Each has just one reason to link the code for warnings.
flagstone::registry! {
    pub Renamed: ();
    /// It had another name.
    pub Workers: u32 = 1, deprecated_alias("jobs");
}
flagstone::registry! {
    pub Ageing: ();
    /// It is on its way out.
    pub Legacy: bool = false, deprecated;
}
flagstone::registry! {
    pub Lenient: (flagstone::Processing);
    /// It cannot change.
    pub Fixed: bool = false, constant;
}

static HEAP_CALLS: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: it hands every call to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP_CALLS.fetch_add(1, Relaxed);
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `alloc` got the pointer from `System`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

pub fn run(name: &str) {
    let before = HEAP_CALLS.load(Relaxed);
    let started = match name {
        "plain" | "counting" => Daemon::init(),
        "renamed" => return drop(Renamed::init()),
        "ageing" => return drop(Ageing::init()),
        "lenient" => return drop(Lenient::init()),
        "runner" => Daemon::startup().about("Usage: run FILE").stop_at_positional().init(),
        "configured" => {
            Daemon::startup().variables("APP_").variable("APP_OPTIONS").flag_files().init()
        }
        "retrying" => {
            println!("{}", Daemon::startup().try_init().unwrap_err());
            println!("threads={}", Daemon::current().get::<Threads>());
            Daemon::startup().arguments(["--title=again"]).init()
        }
        "wrapper" => Daemon::startup().variable("APP_OPTIONS").keep_unknown().init(),
        "misconfigured" => {
            Daemon::startup().defaults(|own| own.parser().file_text("app.conf", "threads=x")).init()
        }
        "moving" => reloading(with_three_kinds_of_file(), || {
            std::env::set_current_dir("more").unwrap();
            std::fs::write("threads.flags", "threads=3\n").unwrap();
        }),
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        "retitling" => reloading(Daemon::startup(), crate::glibc::overwrite_arguments),
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        "early" => return print_values(),
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        "failing" => {
            println!("malloc calls: {}", crate::glibc::count_mallocs(make_errors));
            return print_values();
        }
        _ => panic!("no program is named {name}"),
    };
    if name == "counting" {
        println!("heap calls: {}", HEAP_CALLS.load(Relaxed) - before);
    }
    print_values();
    if name == "wrapper" {
        return println!("{:?}", started.rest().collect::<Vec<_>>());
    }
    for word in started.positionals() {
        println!("{}", word.as_encoded_bytes().escape_ascii());
    }
}

fn print_values() {
    let (title, peers) = (Title::get(), Peers::get().count());
    println!("tls={} threads={} title={title} peers={peers}", Tls::get(), Threads::get());
}

fn with_three_kinds_of_file() -> Startup<Daemon> {
    Daemon::startup().file("app.flags").flag_files().defaults(|own| own.parser().file("own.flags"))
}

/// Starts with every flag open to change, and reloads after `meanwhile`.
fn reloading(startup: Startup<Daemon>, meanwhile: fn()) -> Started<Daemon> {
    let startup = startup.without_freeze();
    let started = startup.init();
    meanwhile();
    startup.reload().unwrap();
    started
}

/// Holds a hundred errors at once, some with long messages.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn make_errors() {
    let mut settings = flagstone::Settings::<Daemon, flagstone::Inline>::new();
    let lines = ["--thread=1", "--threads=0", "--tls=perhaps"];
    let errors: [_; 100] = std::array::from_fn(|turn| match lines.get(turn % 4) {
        Some(line) => settings.parse_str(line).unwrap_err().clone(),
        None => flagstone::Violation::new(format_args!("{turn:9000}")).into(),
    });
    assert!(errors[0].message().contains("--threads") && errors[99].message().ends_with("  99"));
}
