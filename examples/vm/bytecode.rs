//! The instructions of a stack machine.

use crate::flags::OverflowChecks;
use flagstone::Flag;
use serde::{Deserialize, Serialize};

/// The first function is the script's top level.
pub type Program = Vec<Function>;

#[derive(Hash, Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    pub arity: usize,
    pub code: Vec<Op>,
    pub is_optimised: bool,
}

#[derive(Clone, Hash, Serialize, Deserialize)]
pub enum Op {
    Number(i64),
    Argument(usize),
    Apply(Operator),
    /// `Number` and `Apply` in one. Only the optimiser makes it.
    ApplyTo(Operator, i64),
    Jump(usize),
    JumpIfZero(usize),
    Call(usize),
    TailCall(usize),
    Return,
    Pair,
    /// Takes one half of a pair.
    Half(usize),
    Print,
    Drop,
    SetFlag(String, String),
}

#[derive(Clone, Copy, Hash, Serialize, Deserialize)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Less,
    Equal,
    Power,
    Xor,
}

impl Operator {
    pub fn apply(self, left: i64, right: i64) -> Result<i64, &'static str> {
        let (result, has_overflowed) = match self {
            Self::Add => left.overflowing_add(right),
            Self::Subtract => left.overflowing_sub(right),
            Self::Multiply => left.overflowing_mul(right),
            Self::Divide if right == 0 => return Err("division by zero"),
            Self::Divide => left.overflowing_div(right),
            Self::Power => left.overflowing_pow(right.try_into().or(Err("bad exponent"))?),
            Self::Less => ((left < right).into(), false),
            Self::Equal => ((left == right).into(), false),
            Self::Xor => (left ^ right, false),
        };
        if has_overflowed && OverflowChecks::get() {
            Err("arithmetic overflow")
        } else {
            Ok(result)
        }
    }
}
