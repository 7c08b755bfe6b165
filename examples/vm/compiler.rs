//! Compiles a small Lisp to bytecode. The feature flags decide what the language has.
//!
//! A script is a list of `(def (name parameter...) body)` and of expressions. Beside calls and
//! arithmetic there are `if`, `pair`, `first`, `rest`, `print` and `(set-flag name value)`.

use crate::Result;
use crate::bytecode::{Function, Op, Operator, Program};
use crate::flags::{Power, TailCalls, Vm, Xor};
use crate::reader::{Form, read};
use flagstone::{Flag, Registry};

struct Definition<'a> {
    name: &'a str,
    parameters: Vec<&'a str>,
    body: Vec<&'a Form>,
}

pub fn compile(source: &str) -> Result<Program> {
    let forms = read(source)?;
    let mut all = vec![Definition { name: "(top level)", parameters: vec![], body: vec![] }];
    for form in &forms {
        let Ok(("def", [head, body])) = form.call() else {
            all[0].body.push(form);
            continue;
        };
        let (name, parameters) = head.call()?;
        if all.iter().any(|other| other.name == name) {
            return Err(format!("{name:?} is defined twice").into());
        }
        let parameters = parameters.iter().map(Form::word).collect::<Result<_>>()?;
        all.push(Definition { name, parameters, body: vec![body] });
    }
    all.iter().map(|this| Compiler { all: &all, this, code: Vec::new() }.function()).collect()
}

struct Compiler<'a> {
    all: &'a [Definition<'a>],
    this: &'a Definition<'a>,
    code: Vec<Op>,
}

impl Compiler<'_> {
    fn function(mut self) -> Result<Function> {
        let Definition { name, parameters, body } = self.this;
        if let Some((last, others)) = body.split_last() {
            for form in others {
                self.expression(form, false)?;
                self.code.push(Op::Drop);
            }
            self.expression(last, TailCalls::get())?;
        } else {
            self.code.push(Op::Number(0));
        }
        self.code.push(Op::Return);
        let (name, arity) = (name.to_string(), parameters.len());
        Ok(Function { name, arity, code: self.code, is_optimised: false })
    }

    fn expression(&mut self, form: &Form, is_tail: bool) -> Result<()> {
        let op = match form {
            Form::Word(word) => match self.this.parameters.iter().position(|name| name == word) {
                Some(index) => Op::Argument(index),
                None => Op::Number(word.parse().map_err(|_| format!("{word:?} is unknown"))?),
            },
            Form::List(_) => match form.call()? {
                ("if", [test, then, otherwise]) => {
                    return self.choice(test, then, otherwise, is_tail);
                }
                ("set-flag", [name, value]) => {
                    Op::SetFlag(name.word()?.into(), value.word()?.into())
                }
                (name, arguments) => {
                    arguments.iter().try_for_each(|argument| self.expression(argument, false))?;
                    self.call(name, arguments.len(), is_tail)?
                }
            },
        };
        self.code.push(op);
        Ok(())
    }

    fn choice(&mut self, test: &Form, then: &Form, otherwise: &Form, is_tail: bool) -> Result<()> {
        self.expression(test, false)?;
        let fork = self.gap();
        self.expression(then, is_tail)?;
        let exit = self.gap();
        self.expression(otherwise, is_tail)?;
        (self.code[fork], self.code[exit]) = (Op::JumpIfZero(exit + 1), Op::Jump(self.code.len()));
        Ok(())
    }

    /// Leaves room for a jump whose target is not known yet.
    fn gap(&mut self) -> usize {
        self.code.push(Op::Jump(0));
        self.code.len() - 1
    }

    fn call(&self, name: &str, arity: usize, is_tail: bool) -> Result<Op> {
        let is_callee = |it: &Definition<'_>| (it.name, it.parameters.len()) == (name, arity);
        if let Some(callee) = self.all.iter().position(is_callee) {
            return Ok(if is_tail { Op::TailCall(callee) } else { Op::Call(callee) });
        }
        Ok(match (name, arity) {
            ("+", 2) => Op::Apply(Operator::Add),
            ("-", 2) => Op::Apply(Operator::Subtract),
            ("*", 2) => Op::Apply(Operator::Multiply),
            ("/", 2) => Op::Apply(Operator::Divide),
            ("<", 2) => Op::Apply(Operator::Less),
            ("=", 2) => Op::Apply(Operator::Equal),
            ("pow", 2) if Power::get() => Op::Apply(Operator::Power),
            ("pow", 2) => return Err(format!("`pow` needs {}", Vm::info::<Power>()).into()),
            ("xor", 2) if Xor::get() => Op::Apply(Operator::Xor),
            ("xor", 2) => return Err(format!("`xor` needs {}", Vm::info::<Xor>()).into()),
            ("pair", 2) => Op::Pair,
            ("first", 1) => Op::Half(0),
            ("rest", 1) => Op::Half(1),
            ("print", 1) => Op::Print,
            _ => return Err(format!("no function {name:?} takes {arity} arguments").into()),
        })
    }
}
