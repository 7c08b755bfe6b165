//! Files that name files, and the limits on them.

use crate::support::*;
use flagstone::ErrorKind::{BadFile, BadValue, UnknownFlag};
use std::path::PathBuf;

/// The first of `len` files, each of which names the next `times` times.
fn chain(folder: &Folder, len: usize, times: usize) -> PathBuf {
    let last = folder.write(&len.to_string(), "trace");
    (1..len).rev().fold(last, |_, index| {
        folder.write(&index.to_string(), format!("flagfile={}\n", index + 1).repeat(times))
    })
}

#[test]
fn nothing_is_read_from_disk_unless_the_program_asks() {
    let folder = Folder::new();
    let path = folder.write("vm.flags", "trace");
    let words = ["--flagfile", path.to_str().unwrap()];
    refuses(args(&words), UnknownFlag, &["`--flagfile`"]);
    gives(read::<Vm>(|parser| parser.flag_files().args(words)), "trace=true");

    let after_a_file =
        read::<Vm>(|mut parser| parser.file(&path).and_then(|()| parser.args(words)));
    refuses(after_a_file, UnknownFlag, &["`--flagfile`"]);
}

#[test]
fn an_include_is_relative_to_its_file_and_counts_where_it_stands() {
    let folder = Folder::new();
    folder.write("conf/more/c", "offset=3\nthreads=3");
    folder.write("conf/more/b b", "flagfile = c");
    let top = folder.write("conf/a", "offset=1\n--flagfile 'more/b b'\nthreads=2");
    gives(load(top), "threads=2; offset=3");
}

#[test]
fn a_file_may_be_included_twice() {
    gives(load(chain(&Folder::new(), 3, 2)), "trace=true");
}

#[test]
fn an_error_names_the_file_that_has_it() {
    let folder = Folder::new();
    folder.write("inner", "\nthreads=x");
    refuses(load(folder.write("outer", "flagfile=inner")), BadValue, &["inner, line 2"]);
    let outer = folder.write("outer", "\n\nflagfile=absent");
    refuses(load(outer), BadFile, &["absent", "outer, line 3"]);
}

#[test]
fn an_include_needs_a_path() {
    for text in ["flagfile", "flagfile\nvm.flags", "flagfile="] {
        refuses(load(Folder::new().write("vm.flags", text)), BadFile, &["line 1"]);
    }
}

#[test]
fn a_directory_is_not_an_empty_file() {
    let folder = Folder::new();
    refuses(load(folder.write("conf/a", "").parent().unwrap()), BadFile, &["conf"]);
}

#[test]
fn a_cycle_is_refused_under_any_name() {
    let folder = Folder::new();
    folder.write("sub/b", "flagfile=../a");
    refuses(load(folder.write("a", "flagfile=sub/b")), BadFile, &["includes itself"]);
}

#[test]
fn files_nest_32_deep() {
    gives(load(chain(&Folder::new(), 32, 1)), "trace=true");
    refuses(load(chain(&Folder::new(), 33, 1)), BadFile, &["more than 32 deep"]);
}

#[test]
fn includes_that_multiply_are_stopped_even_when_the_parser_carries_on() {
    let folder = Folder::new();
    let top = chain(&folder, 30, 10);
    refuses(load(&top), BadFile, &["more than 1024 files"]);
    let (errors, _) = carry_on::<Vm>(|mut parser| parser.file(&top));
    assert!((1..=300).contains(&errors.len()), "{} errors", errors.len());
}

#[test]
#[cfg(unix)]
fn an_endless_file_is_refused() {
    refuses(load("/dev/zero"), BadFile, &["/dev/zero", "16 MiB"]);
}

#[test]
fn the_limit_on_size_is_for_all_files_together() {
    let folder = Folder::new();
    let large = folder.write("large", "");
    std::fs::File::options().write(true).open(large).unwrap().set_len((16 << 20) - 4).unwrap();
    refuses(load(folder.write("top", "flagfile=large")), BadFile, &["16 MiB"]);
}
