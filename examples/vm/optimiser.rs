//! The top tier: inlines, folds constants, fuses instructions and shortens jumps to a return.

use crate::bytecode::{Function, Op};
use crate::flags::Inline;
use flagstone::Flag;

/// The longest function that is inlined.
const INLINE_LIMIT: usize = 16;

pub fn optimise(code: &[Op], program: &[Function]) -> Vec<Op> {
    // Where each old instruction has gone, and where the present basic block starts.
    let (mut out, mut moved, mut block) = (Vec::new(), Vec::new(), 0);
    for (at, op) in code.iter().enumerate() {
        if code.iter().any(|op| matches!(*op, Op::Jump(to) | Op::JumpIfZero(to) if to == at)) {
            block = out.len();
        }
        moved.push(out.len());
        let ops = match *op {
            Op::Jump(to) if matches!(code[to], Op::Return) => &[Op::Return],
            Op::Call(callee) if Inline::get() && is_inlinable(&program[callee]) => {
                program[callee].code.split_last().map_or(&[][..], |(_return, body)| body)
            }
            _ => std::slice::from_ref(op),
        };
        for op in ops {
            out.push(op.clone());
            while let Some(fused) = fuse(&out[block..]) {
                out.splice(out.len() - 2.., [fused]);
            }
        }
    }
    for op in &mut out {
        if let Op::Jump(to) | Op::JumpIfZero(to) = op {
            *to = moved[*to];
        }
    }
    out
}

fn is_inlinable(function: &Function) -> bool {
    let branches = |op: &Op| matches!(op, Op::JumpIfZero(_) | Op::TailCall(_));
    function.arity == 0
        && function.code.len() <= INLINE_LIMIT
        && !function.code.iter().any(branches)
}

/// One instruction for the last two of a block. What would fail is left to fail when it runs.
fn fuse(block: &[Op]) -> Option<Op> {
    match *block {
        [.., Op::Number(right), Op::Apply(operator)] => Some(Op::ApplyTo(operator, right)),
        [.., Op::Number(left), Op::ApplyTo(operator, right)] => {
            operator.apply(left, right).ok().map(Op::Number)
        }
        _ => None,
    }
}
