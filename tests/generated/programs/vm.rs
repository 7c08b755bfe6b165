//! Prints what it reads, from branches that a build may be able to drop.

use engine::*;
use flagstone::{Flag, Registry};

flagstone::registry!(Vm: (Jit, db::Flags as "db", net::Flags as "net"));

fn main() {
    Vm::init();
    if Paranoid::get() {
        println!("in the paranoid branch");
    }
    if VerifyGraph::get() {
        println!("in the verifying branch");
    }
    if TraceBytecodes::get() {
        println!("in the tracing branch");
    }
    if Turbo::get() {
        println!("in the turbo branch");
    }
    if TierUpCalls::get() > 100 {
        println!("in the patient branch");
    }
    if Gc::get() == Collector::Serial {
        println!("in the serial branch");
    }
    if TraceJit::get() {
        println!("live write: {:?}", Vm::set::<TraceJit>(false).map_err(|error| error.kind()));
    }
    println!("calls {}, bias {}", TierUpCalls::get(), Bias::get());
    println!("db {}, net {}", db::Verbose::get(), net::Verbose::get());
    println!("{:x}", Vm::fingerprint());
}
