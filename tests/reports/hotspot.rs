//! The JVM's listings, column by column.

use crate::support::{resolved, settings};
use flagstone::{List, Rank, Registry, Size};
use std::time::Duration;

flagstone::flags! {
    /// The runtime.
    pub group Runtime, per_instance;
    /// Allow diagnostic options.
    pub UnlockDiagnosticVMOptions: bool = false, diagnostic, role(UnlockDiagnostic);
    /// Show frames that are normally hidden.
    pub ShowHiddenFrames: bool = false, diagnostic;
    /// Where to report a crash.
    pub ErrorFile: Option<&'static str> = None;
    /// Compile only these methods.
    pub CompileOnly: List<&'static str> = &[];
    /// The processors to use.
    pub ActiveProcessorCount: i32 = -1;
    /// The size of a region.
    pub G1HeapRegionSize: Size = Size::bytes(0), max(Size::mib(32));
    /// The longest pause.
    pub Pause: Duration = Duration::from_millis(200);
    /// A name that fills its column.
    pub ExactlyFortyCharactersLongIsThisFlagName: u64 = 1, check(|_| Ok(()));
    /// Check the graph after each pass.
    pub VerifyGraph: bool = false, develop(any());
}

flagstone::flags! {
    /// The optimising compiler.
    pub group C2, per_instance;
    /// Seconds that escape analysis may take.
    pub EscapeAnalysisTimeout: f64 = 20.0, range(0.0..=100.0), platform;
}

flagstone::registry!(pub Jvm: (Runtime, C2), dialect(HotSpot));

#[test]
fn final_values_stand_in_the_jvms_columns() {
    let mut settings =
        settings::<Jvm>("-XX:CompileOnly=a -XX:CompileOnly=b -XX:G1HeapRegionSize=3m");
    settings.parser().rank(Rank::File).string("-XX:Pause=1s").unwrap();
    settings.parser().rank(Rank::Environment).string("-XX:ActiveProcessorCount=-2").unwrap();
    let resolved = settings.resolve_with(|ergonomics| {
        ergonomics.propose::<EscapeAnalysisTimeout>(0.25)?;
        ergonomics.force::<G1HeapRegionSize>(Size::mib(4))
    });
    assert_eq!(
        resolved.unwrap().view().hotspot_final().to_string(),
        "[Global flags]
      int ActiveProcessorCount                     = -2                                        {product} {environment}
ccstrlist CompileOnly                              = a
          CompileOnly                             += b                                         {product} {command line}
    ccstr ErrorFile                                =                                           {product} {default}
   double EscapeAnalysisTimeout                    = 0.250000                            {C2 pd product} {ergonomic}
 uint64_t ExactlyFortyCharactersLongIsThisFlagName  = 1                                        {product} {default}
   size_t G1HeapRegionSize                         = 4194304                                   {product} {command line, ergonomic}
    ccstr Pause                                    = 1s                                        {product} {config file}
"
    );
}

#[test]
fn ranges_stand_in_the_jvms_columns() {
    assert_eq!(
        resolved::<Jvm>("-XX:G1HeapRegionSize=1m").view().hotspot_ranges().to_string(),
        "[Global flags ranges]
      int ActiveProcessorCount                               [                           ...                           ]                            {product} {default}
   double EscapeAnalysisTimeout                              [ 0.000                     ...                   100.000 ]                      {C2 pd product} {default}
 uint64_t ExactlyFortyCharactersLongIsThisFlagName           [ 0                         ...      18446744073709551615 ]                            {product} {default}
   size_t G1HeapRegionSize                                   [ 0                         ...                  33554432 ]                            {product} {command line}
"
    );
}

#[test]
fn a_long_value_pushes_the_later_columns_along() {
    let path = "x".repeat(60);
    let table =
        resolved::<Jvm>(&format!("-XX:ErrorFile={path}")).view().hotspot_final().to_string();
    assert!(table.contains(&format!("= {path} {:>20} {{command line}}\n", "{product}")), "{table}");
}

#[test]
fn a_gate_shows_its_flags_but_never_among_the_initial_values() {
    let unlocked = resolved::<Jvm>("-XX:+UnlockDiagnosticVMOptions -XX:ActiveProcessorCount=3");
    let table = unlocked.view().hotspot_final().to_string();
    assert_eq!(table.matches("{diagnostic}").count(), 2, "{table}");
    assert_eq!(
        unlocked.view().hotspot_initial().to_string(),
        resolved::<Jvm>("").view().hotspot_final().to_string()
    );
}

#[test]
fn a_large_table_is_sorted_bytewise() {
    seq_macro::seq!(N in 0..200 {
        flagstone::flags! {
            /// Many flags.
            group Many, per_instance;
            #(
                /// One of many.
                Flag~N: bool = false;
            )*
        }
    });
    flagstone::registry!(Large: (Many));
    let table = resolved::<Large>("").view().hotspot_final().to_string();
    let names = table.lines().skip(1).map(|line| line.split_whitespace().nth(1).unwrap());
    let mut expected: Vec<_> = (0..200).map(|number| format!("Flag{number}")).collect();
    expected.sort();
    assert_eq!(names.collect::<Vec<_>>(), expected);
}

#[test]
fn the_command_line_is_sorted_and_can_be_fed_back() {
    let parent = resolved::<Jvm>(
        "-XX:+UnlockDiagnosticVMOptions -XX:+ShowHiddenFrames -XX:EscapeAnalysisTimeout=1e-9 -XX:ErrorFile='a b'",
    );
    let mut line = String::new();
    parent.export().write_line(|piece| line.push_str(piece), |error| panic!("{error}"));
    assert_eq!(
        line,
        "-XX:ErrorFile='a b' -XX:EscapeAnalysisTimeout=1e-9 -XX:+ShowHiddenFrames -XX:+UnlockDiagnosticVMOptions"
    );
    assert_eq!(parent.differences(&resolved::<Jvm>(&line)).count(), 0);
}

#[test]
fn listings_and_exports_follow_live_writes() {
    flagstone::flags! {
        /// The runtime.
        group Runtime;
        /// The least free heap, in percent.
        MinHeapFreeRatio: u32 = 40, manageable;
    }
    flagstone::registry!(Live: (Runtime), dialect(HotSpot));
    resolved::<Live>("-XX:MinHeapFreeRatio=10").freeze().unwrap();
    Live::set::<MinHeapFreeRatio>(20).unwrap();

    let current = Live::current();
    let table = current.view().hotspot_final().to_string();
    assert!(table.contains("= 20 ") && table.ends_with("{manageable} {management}\n"), "{table}");
    assert_eq!(current.view().summary().to_string(), "-XX:MinHeapFreeRatio=20 (live write)");
    assert_eq!(current.export().to_options().unwrap(), "-XX:MinHeapFreeRatio=20");
}
