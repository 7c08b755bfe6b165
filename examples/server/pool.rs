//! Threads that run jobs. Like a library, it has a flag of its own and knows no registry.

use flagstone::Flag;
use flagstone::operating::{self, Listener};
use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, mpsc};

flagstone::flags! {
    /// The pool.
    pub group Pool;
    /// Threads that carry out requests.
    pub Workers: usize = 4, live, range(1..=256);
}

type Job = Box<dyn FnOnce() + Send>;

#[derive(Default)]
pub struct Threads {
    state: Mutex<State>,
    wake: Condvar,
}

#[derive(Default)]
struct State {
    jobs: VecDeque<Job>,
    running: usize,
}

impl Threads {
    /// The pool follows `--workers` for as long as the listener is kept.
    pub fn start() -> (Arc<Self>, Listener) {
        let pool = Arc::new(Self::default());
        let own = Arc::clone(&pool);
        let listener = operating::listen::<Workers>(move |_, _| own.resize());
        pool.resize();
        (pool, listener)
    }

    pub fn size(&self) -> usize {
        self.state.lock().unwrap().running
    }

    pub fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> T {
        let (sender, result) = mpsc::channel();
        self.state.lock().unwrap().jobs.push_back(Box::new(move || _ = sender.send(job())));
        self.wake.notify_all();
        result.recv().expect("a job does not panic")
    }

    /// Starts the threads that are lacking. Those that are too many end by themselves.
    fn resize(self: &Arc<Self>) {
        let mut state = self.state.lock().unwrap();
        while state.running < Workers::get() {
            let pool = Arc::clone(self);
            std::thread::spawn(move || {
                std::iter::from_fn(|| pool.next_job()).for_each(|job| job())
            });
            state.running += 1;
        }
        self.wake.notify_all();
    }

    fn next_job(&self) -> Option<Job> {
        let mut state = self.state.lock().unwrap();
        while state.running <= Workers::get() {
            match state.jobs.pop_front() {
                Some(job) => return Some(job),
                None => state = self.wake.wait(state).unwrap(),
            }
        }
        state.running -= 1;
        None
    }
}
