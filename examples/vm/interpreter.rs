//! Runs bytecode, counts calls, and hands hot functions to the optimiser.

use crate::Result;
use crate::bytecode::{Function, Op, Operator};
use crate::flags::{MaxDepth, TierUpCalls, TraceTurbo, Turbo, Vm};
use crate::heap::{Heap, Value};
use crate::optimiser::optimise;
use flagstone::{Flag, Registry};
use std::io::{self, Write};
use std::rc::Rc;

/// A call that is under way. It keeps the code that it began with, whatever tier comes later.
struct Frame {
    code: Rc<[Op]>,
    next: usize,
    /// Where its arguments start on the stack.
    base: usize,
}

struct Machine<'a> {
    program: &'a mut [Function],
    /// For each function, its calls so far and its present code.
    entries: Vec<(u32, Rc<[Op]>)>,
    stack: Vec<Value>,
    heap: Heap,
}

/// Runs a program, in which hot functions are replaced. Returns how many instructions ran.
pub fn run(program: &mut [Function]) -> Result<u64> {
    let entries = program.iter().map(|function| (0, function.code[..].into())).collect();
    let mut machine = Machine { program, entries, stack: Vec::new(), heap: Heap::default() };
    let (mut frame, mut callers, mut count) = (machine.enter(0), Vec::new(), 0);
    loop {
        (frame.next, count) = (frame.next + 1, count + 1);
        match frame.code[frame.next - 1] {
            Op::Argument(index) => machine.stack.push(machine.stack[frame.base + index]),
            Op::Jump(to) => frame.next = to,
            Op::JumpIfZero(to) => {
                if let Value::Number(0) = machine.pop() {
                    frame.next = to;
                }
            }
            Op::Call(_) if callers.len() >= MaxDepth::get() => {
                return Err(format!("too many calls: {}", Vm::current().why::<MaxDepth>()).into());
            }
            Op::Call(callee) => callers.push(std::mem::replace(&mut frame, machine.enter(callee))),
            Op::TailCall(callee) => {
                let (base, fresh) = (frame.base, machine.enter(callee));
                machine.stack.drain(base..fresh.base);
                frame = Frame { base, ..fresh };
            }
            Op::Return => {
                machine.stack.drain(frame.base..machine.stack.len() - 1);
                let Some(caller) = callers.pop() else { return Ok(count) };
                frame = caller;
            }
            Op::Drop => _ = machine.pop(),
            ref op => {
                let value = machine.evaluate(op)?;
                machine.stack.push(value);
            }
        }
    }
}

impl Machine<'_> {
    fn enter(&mut self, callee: usize) -> Frame {
        let (calls, code) = &mut self.entries[callee];
        *calls = calls.saturating_add(1);
        if Turbo::get() && *calls >= TierUpCalls::get() && !self.program[callee].is_optimised {
            let optimised = optimise(code, self.program);
            let function = &mut self.program[callee];
            if TraceTurbo::get() {
                let (name, before, after) = (&function.name, code.len(), optimised.len());
                eprintln!("turbo: {} from {before} instructions to {after}", name.escape_debug());
            }
            *code = optimised[..].into();
            (function.code, function.is_optimised) = (optimised, true);
        }
        Frame { code: code.clone(), next: 0, base: self.stack.len() - self.program[callee].arity }
    }

    /// Runs an instruction that takes its operands from the stack and gives one value.
    fn evaluate(&mut self, op: &Op) -> Result<Value> {
        Ok(match *op {
            Op::Number(number) => Value::Number(number),
            Op::Apply(operator) => {
                let right = self.pop_number()?;
                self.apply(operator, right)?
            }
            Op::ApplyTo(operator, right) => self.apply(operator, right)?,
            Op::Pair => {
                self.heap.reserve(&mut self.stack)?;
                let (rest, first) = (self.pop(), self.pop());
                self.heap.pairs.push([first, rest]);
                Value::Pair(self.heap.pairs.len() - 1)
            }
            Op::Half(half) => match self.pop() {
                Value::Pair(at) => self.heap.pairs[at][half],
                Value::Number(number) => return Err(format!("{number} is not a pair").into()),
            },
            Op::Print => {
                let number = self.pop_number()?;
                writeln!(io::stdout(), "{number}")?;
                Value::Number(number)
            }
            Op::SetFlag(ref name, ref value) => Value::Number(set_flag(name, value).into()),
            _ => unreachable!("`run` takes the instructions that use frames"),
        })
    }

    fn apply(&mut self, operator: Operator, right: i64) -> Result<Value> {
        Ok(Value::Number(operator.apply(self.pop_number()?, right)?))
    }

    fn pop(&mut self) -> Value {
        self.stack.pop().expect("compiled code pops only what it has pushed")
    }

    fn pop_number(&mut self) -> Result<i64> {
        match self.pop() {
            Value::Number(number) => Ok(number),
            Value::Pair(_) => Err("a pair is not a number".into()),
        }
    }
}

/// A refusal is only an error value, so the script is told and carries on.
fn set_flag(name: &str, value: &str) -> bool {
    let result = Vm::set_by_name(name, value);
    match (&result, Vm::find(name)) {
        (Err(why), _) => eprintln!("refused: {why}"),
        (Ok(()), Some(flag)) => eprintln!("changed: {}", Vm::current().view().why(flag)),
        (Ok(()), None) => {}
    }
    result.is_ok()
}
