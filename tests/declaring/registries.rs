//! Lists of groups: prefixes, nesting and tuples.

use crate::{names_in, refusal, resolve};
use flagstone::{Dialect, ErrorKind, Flag, Group, Registry};

macro_rules! libraries {
    ($($library:ident)*) => {$(
        mod $library {
            flagstone::flags! {
                /// A library's flags, which come from the same line as the other libraries'.
                pub group Flags, retired("quiet");
                /// Log more.
                pub Verbose: bool = false, alias("loud");
            }
        }
    )*};
}
libraries!(db net cache);

flagstone::registry! {
    Storage: (db::Flags as "db", cache::Flags);
    /// Log everything about storage.
    Chatty: bool = false;
    rules {
        weak Chatty => db::Verbose = true;
    }
}

flagstone::registry!(Server: (Storage as "store", net::Flags));

#[test]
fn prefixes_nest_and_cover_aliases_and_retired_names() {
    assert_eq!(
        names_in::<Server>(),
        ["store.db.verbose", "store.verbose", "store.chatty", "verbose"]
    );
    assert_eq!(Server::info::<db::Verbose>().name_in(Dialect::HotSpot), "store.db.Verbose");
    assert!(resolve::<Server>("--store.db.loud --store.db.quiet").get::<db::Verbose>());
    assert_eq!(refusal::<Server>("--db.verbose").kind(), ErrorKind::UnknownFlag);
}

#[test]
fn a_nested_registry_brings_its_rules_and_still_works_alone() {
    assert!(resolve::<Server>("--store.chatty").get::<db::Verbose>());
    assert!(resolve::<Storage>("--chatty").get::<db::Verbose>());
}

#[test]
fn groups_with_one_name_keep_their_own_values() {
    resolve::<Server>("--store.verbose").freeze().unwrap();
    assert!(db::Flags::is_installed());
    assert_eq!(
        [db::Verbose::get(), cache::Verbose::get(), net::Verbose::get()],
        [false, true, false]
    );
}

#[test]
fn a_tuple_is_a_member_and_takes_one_prefix() {
    type Pair = (db::Flags, (flagstone::Listings,));
    flagstone::registry!(Tool: (Pair as "both", net::Flags,));
    let names = names_in::<Tool>();
    assert_eq!(names[..2], ["both.verbose", "both.print-flags-initial"]);
    assert_eq!(names.last(), Some(&"verbose"));
}

#[test]
fn a_registry_may_be_empty() {
    flagstone::registry!(Nothing: ());
    assert_eq!((Nothing::flags().len(), Nothing::groups().len()), (0, 0));
    assert_eq!(refusal::<Nothing>("--verbose").kind(), ErrorKind::UnknownFlag);
    resolve::<Nothing>("").freeze().unwrap();
}

#[test]
fn groups_of_one_name_from_one_macro_call_are_distinct() {
    use flagstone::{Flag, Group, Settings};
    trait Component {
        type Group: Group;
        type Limit: Flag<Value = u32>;
    }
    macro_rules! components {
        ($($component:ident = $default:literal),*) => {$(
            struct $component;
            const _: () = {
                flagstone::flags! {
                    /// The same name, place and flag each time.
                    pub group Options;
                    /// Only the default differs.
                    pub Limit: u32 = $default;
                }
                impl Component for $component {
                    type Group = Options;
                    type Limit = Limit;
                }
            };
        )*};
    }
    components!(Disk = 1, Net = 2);
    flagstone::registry!(Both: (<Disk as Component>::Group as "disk", <Net as Component>::Group as "net"));

    let mut settings = Settings::<Both>::new();
    settings.parse_str("--disk.limit=8").unwrap();
    let resolved = settings.resolve().unwrap();
    assert_eq!(resolved.get::<<Disk as Component>::Limit>(), 8);
    assert_eq!(resolved.get::<<Net as Component>::Limit>(), 2);
}
