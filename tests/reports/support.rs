//! A registry with one of everything, and short ways to resolve it.

use flagstone::{Dialect, Error, List, Parsed, Preset, Registry, Resolved, Settings, Size, preset};
use std::{net::SocketAddr, path::Path, time::Duration};

pub const DIALECTS: [Dialect; 3] = [Dialect::Gnu, Dialect::HotSpot, Dialect::Kernel];

flagstone::choices!(
    pub enum Collector {
        Serial,
        MarkSweep,
        None,
    }
);

flagstone::flags! {
    /// The compiler.
    pub group Jit, per_instance, retired("crankshaft");
    /// Run without generating code.
    pub Jitless: bool = false;
    /// Use the top tier.
    pub Turbo: bool = true;
    /// Calls before a function is optimised.
    pub Calls: u32 = 3000, alias("hotness"), deprecated_alias("threshold");
    /// Optimise at once.
    pub Eager: Preset = preset![Calls = 1];
    /// Log each compilation.
    pub Trace: bool = false, diagnostic;
    /// Try the new allocator.
    pub Greedy: bool = false, experimental;
    /// Use vector instructions, or find out.
    pub Vectors: Option<bool> = None;
    /// Log only this function.
    pub Filter: &'static str = "*";
    /// Passes to run.
    pub Passes: List<&'static str> = &["inline", "fold"];
    /// Where to print statistics.
    pub Stats: Option<&'static str> = Some("stats.txt"), implicit(None);
    /// What to call the code.
    pub Label: Option<&'static str> = Some("jit");

    rules {
        strong Jitless => Turbo = false;
    }
}

flagstone::flags! {
    /// The collector.
    pub group Gc, per_instance;
    /// The size of the heap.
    pub Heap: Size = Size::mib(64), unit(Size::mib(1));
    /// The longest pause.
    pub Pause: Duration = Duration::from_millis(200);
    /// How much the heap grows.
    pub Growth: f64 = 1.5;
    /// Added to the priority.
    pub Nice: i64 = 0;
    /// Seeds the hashes.
    pub Seed: u128 = 0;
    /// The most threads.
    pub Threads: Option<u16> = Some(4);
    /// The algorithm.
    pub Kind: Option<Collector> = Some(Collector::Serial);
    /// Where to dump the heap.
    pub Dump: &'static Path = "heap.bin";
    /// What to log.
    pub Topics: List<&'static str> = &["pauses"], separator(',');
    /// The sizes of the spaces.
    pub Spaces: List<Size> = &[], separator(':'), unit(Size::kib(1));
    /// Where to listen.
    pub Listen: Parsed<SocketAddr> = "127.0.0.1:9229";
}

flagstone::registry!(pub Vm: (Jit, Gc as "gc", flagstone::Standard));

pub fn settings<R: Registry>(options: &str) -> Settings<R> {
    let mut settings = Settings::new();
    settings.parse_str(options).unwrap();
    settings
}

pub fn resolved<R: Registry>(options: &str) -> Resolved<R> {
    settings(options).resolve().unwrap()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Arguments,
    Options,
    File,
}

/// Every way to write an export.
pub fn routes() -> impl Iterator<Item = (Dialect, Form)> {
    let forms = [Form::Arguments, Form::Options, Form::File];
    DIALECTS.into_iter().flat_map(move |dialect| forms.map(|form| (dialect, form)))
}

/// Exports `parent` into `child`, and checks that the values agree. An error is the export's.
pub fn pass_on<R: Registry>(
    parent: &Resolved<R>,
    mut child: Settings<R>,
    (dialect, form): (Dialect, Form),
) -> Result<Resolved<R>, Error> {
    let export = parent.export().dialect(dialect).reveal_secrets();
    let mut parser = child.parser().dialect(dialect);
    let parsed = match form {
        Form::Arguments => parser.args(export.to_arguments()?),
        Form::File => parser.file_text("saved.flags", &export.to_file()?),
        Form::Options => {
            let mut options = Vec::new();
            export.write_options(|piece| options.extend_from_slice(piece))?;
            parser.string(options)
        }
    };
    drop(parser);
    let child = parsed.and_then(|()| child.resolve());
    let child = child.unwrap_or_else(|error| panic!("{dialect:?} {form:?} {parent:?}: {error}"));
    let differences: Vec<_> = parent.differences(&child).collect();
    assert!(differences.is_empty(), "{dialect:?} {form:?}: {differences:?}");
    Ok(child)
}
