//! Which rules the graph holds. `readers` has Graphviz read it.

use crate::fixtures::*;
use flagstone::{Registry, manual::Manual};

#[test]
fn a_switch_points_at_its_target_and_a_condition_has_a_box() {
    let graph = Manual::of::<Vm>().graph();
    assert_has(&graph, r#""--jitless" -> "--turbo" [style=solid, label="false"];"#);
    assert_has(&graph, r#""--jitless" -> "--inlining" [arrowhead=tee, label=forbids];"#);
    assert_has(&graph, r#"label="--trace-jit and --no-jitless""#);
    assert_lacks(&graph, "--crash");
}

#[test]
fn a_neighbourhood_follows_causes_and_effects_so_many_steps() {
    flagstone::registry! {
        Chain: ();
        /// First.
        A: bool = false;
        /// Second.
        B: bool = false;
        /// Third.
        C: bool = false;
        /// Fourth.
        D: bool = false;
        /// Beside the third.
        E: bool = false;
        rules {
            weak A => B = true;
            weak B => C = true;
            weak C => D = true;
            weak B => E = true;
            weak D => C = true;
        }
    }
    let edges = |steps| {
        let graph = Manual::of::<Chain>().graph_around(Chain::info::<C>(), steps).to_string();
        let edges = graph.lines().filter_map(|line| Some(line.split_once("\" [style=d")?.0));
        edges.map(|edge| edge.replace(|c: char| !c.is_alphabetic(), "")).collect::<Vec<_>>()
    };
    assert!(edges(0).is_empty());
    assert_eq!(edges(1), ["bc", "dc", "cd"]);
    assert_eq!(edges(usize::MAX), ["ab", "bc", "dc", "cd"]);
}
