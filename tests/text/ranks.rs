//! The order of sources matters only within a rank.

use crate::support::*;
use flagstone::{Origin, Parser, Policy, Rank, Settings};

#[test]
fn sources_rank_the_same_in_any_order() {
    let mut sources: [fn(Parser<'_>) -> _; 5] = [
        |parser| parser.rank(Rank::Host).string("--filter=h --scale=5 --pause=5s"),
        |mut parser| parser.file_text("f", "filter=f\nthreads=4\noffset=4\ntitle=4\nscale=4"),
        |mut parser| parser.variable_text("V", "--filter=v --threads=3 --offset=3 --title=3"),
        |mut parser| parser.args(["--filter=c", "--threads=2", "--offset=2"]),
        |parser| parser.rank(Rank::Override).string("--filter=o --threads=9"),
    ];
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..100 {
        random.shuffle(&mut sources);
        let mut settings = Settings::<Vm>::new();
        settings.set_policy(Policy::Strict);
        sources.iter().try_for_each(|source| source(settings.parser())).unwrap();
        let expected = "threads=9; offset=2; scale=4.0; pause=5s; title=3; filter=[o]";
        assert_eq!(changes(&settings), expected);
    }
}

#[test]
fn clearing_a_list_drops_the_lower_ranks_only() {
    let outcome = read::<Vm>(|mut parser| {
        parser.args(["--filter=c"])?;
        parser.variable_text("V", "--filter=")?;
        parser.file_text("f", "filter=f")
    });
    gives(outcome, "filter=[c]");
}

#[test]
fn a_file_that_an_argument_names_has_the_rank_of_files() {
    let folder = Folder::new();
    let path = folder.write("vm.flags", "threads=2\ntrace");
    let words = ["--threads=4", "--flagfile", path.to_str().unwrap()];
    let resolved = read::<Vm>(|parser| parser.flag_files().args(words)).unwrap().resolve().unwrap();
    assert_eq!((resolved.get::<Threads>(), resolved.origin::<Trace>()), (4, Origin::File));
}
