//! Telling the program of each committed change.
//!
//! A commit puts its update in a queue, under the latch, so the queue has the order of the commits.
//! The thread empties the queue once it holds no lock, unless another is doing so already. Nobody
//! waits for a listener but the thread that runs it, so a listener may do anything.

use super::update::{Cause, Transition, Update};
use crate::cell::{Latch, Lock};
use crate::flag::attribute::Global;
use crate::flag::{Flag, Ref};
use crate::install::commit::expect_differences;
use crate::install::current::row_of;
use crate::install::running::installed;
use crate::install::scope::{self, Scoped};
use crate::install::sharing::flags_of;
use crate::resolve::View;
use crate::table::{FlagInfo, Table};
use core::cell::Cell;
use core::sync::atomic::{AtomicBool, Ordering::SeqCst};
use core::{fmt, ptr};
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{boxed::Box, sync::Arc, vec::Vec};

struct Subscription {
    hear: Box<dyn Fn(&Update) + Send + Sync>,
    /// The scopes of tests that it was made in. It alone hears the writes within them.
    scopes: Vec<Scoped>,
    has_ended: AtomicBool,
}

struct Board {
    subscriptions: Vec<Arc<Subscription>>,
    queue: VecDeque<News>,
    /// The process in which a thread is emptying the queue. A forked child lacks that thread.
    delivering_in: Option<u32>,
}

static BOARD: Lock<Board> =
    Lock::new(Board { subscriptions: Vec::new(), queue: VecDeque::new(), delivering_in: None });

/// Keeps a listener in force. Once it is dropped, the listener is not called again, though a call
/// on another thread may still be running. [`listen`] has an example.
#[must_use = "the listener ends when this is dropped"]
pub struct Listener(Arc<Subscription>);

impl Listener {
    fn new(hear: Box<dyn Fn(&Update) + Send + Sync>) -> Self {
        expect_differences();
        let has_ended = AtomicBool::new(false);
        let subscription = Arc::new(Subscription { hear, scopes: scope::all(), has_ended });
        // With the latch, a change is either visible by now or will be heard.
        let _latch = Latch::acquire();
        BOARD.lock().subscriptions.push(Arc::clone(&subscription));
        Self(subscription)
    }

    /// Lets it listen for as long as the program runs.
    pub fn forever(self) {
        core::mem::forget(self);
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.0.has_ended.store(true, SeqCst);
        BOARD.lock().subscriptions.retain(|other| !Arc::ptr_eq(other, &self.0));
    }
}

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listener").finish_non_exhaustive()
    }
}

/// Calls `listener` with the old and the new value each time that `F` changes, through whichever
/// registry. [`Registry::listen`](crate::Registry::listen) says when, and on which thread.
///
/// ```
/// use flagstone::{Registry, operating};
///
/// // A library knows only its own group.
/// flagstone::flags! {
///     /// The pool.
///     pub group Pool;
///     /// Threads that work.
///     pub Workers: u32 = 4, live;
/// }
/// let (sender, sizes) = std::sync::mpsc::channel();
/// let _listener = operating::listen::<Workers>(move |old, new| _ = sender.send((old, new)));
///
/// flagstone::registry!(pub Server: (Pool));
/// Server::startup().arguments(["--workers=8"]).try_init()?;
/// Server::set::<Workers>(16)?;
/// assert!(sizes.try_iter().eq([(4, 8), (8, 16)]));
/// # Ok::<(), flagstone::Error>(())
/// ```
pub fn listen<F: Flag<Group: Global>>(
    listener: impl Fn(Ref<'_, F>, Ref<'_, F>) + Send + Sync + 'static,
) -> Listener {
    Listener::new(Box::new(move |update| {
        if let Some((before, after)) = update.of::<F>() {
            listener(before, after);
        }
    }))
}

/// Listens to the flags of `table`. Another registry that has some of them may be the one to write.
pub(crate) fn listen_to_registry(
    table: &'static Table,
    listener: Box<dyn Fn(&Update) + Send + Sync>,
) -> Listener {
    Listener::new(Box::new(move |update| {
        if ptr::eq(update.transitions[0].flag.table, table) {
            return listener(update);
        }
        let own = |theirs: &Transition| {
            Some(Transition { flag: same_flag_in(table, theirs.flag)?, ..theirs.clone() })
        };
        let mut transitions: Vec<_> = update.transitions.iter().filter_map(own).collect();
        transitions.sort_by_key(|transition| transition.flag.index());
        if !transitions.is_empty() {
            listener(&Update { transitions: transitions.into(), ..*update });
        }
    }))
}

fn same_flag_in(table: &'static Table, flag: FlagInfo) -> Option<FlagInfo> {
    let theirs = flag.group().row;
    let own = row_of(table, theirs).filter(|own| own.storage.is_some())?;
    Some(table.flag(own.flag(flag.index() - theirs.start)))
}

/// An update, and those who were listening when it was committed.
pub(crate) struct News {
    update: Update,
    audience: Vec<Arc<Subscription>>,
}

impl News {
    /// That of replacing `now` with `next`, globally or in a test's `scope`.
    pub(crate) fn of_write(
        now: &View<'_>,
        next: &View<'_>,
        scope: Option<&Scoped>,
        latch: &Latch,
    ) -> Option<Self> {
        Self::new(scope, latch, || Transition::between(now, next))
    }

    /// That of an install which is about to be stored. It leaves frozen groups as they are.
    pub(crate) fn of_install(next: &View<'_>, latch: &Latch) -> Option<Self> {
        Self::new(None, latch, || {
            let mut transitions = Vec::new();
            let groups = next.table.stored_groups();
            for (group, _) in groups.filter(|(_, storage)| !storage.region.is_frozen()) {
                let mut sets =
                    installed().filter_map(|other| Some(other.read(latch)?.resolved.view()));
                let holder = sets.find_map(|set| Some((set, row_of(set.table, group)?)));
                transitions.extend(flags_of(group).enumerate().filter_map(|(index, flag)| {
                    let before = match holder {
                        Some((set, row)) => set.raw(row.flag(index)),
                        None => next.table.default(flag),
                    };
                    (before != next.raw(flag)).then(|| Transition::to(next, flag, before))
                }));
            }
            transitions
        })
    }

    fn new(
        scope: Option<&Scoped>,
        _: &Latch,
        transitions: impl FnOnce() -> Vec<Transition>,
    ) -> Option<Self> {
        let hears = |it: &&Arc<Subscription>| scope.is_none_or(|scope| it.scopes.contains(scope));
        // No subscription is dropped before the locks are released: its closure may own anything.
        let board = BOARD.lock();
        board.subscriptions.iter().find(hears)?;
        let transitions = Some(transitions()).filter(|all| !all.is_empty())?.into();
        let (cause, sender) = OCCASION.get().unwrap_or((Cause::Write, None));
        let audience = board.subscriptions.iter().filter(hears).cloned().collect();
        Some(Self { update: Update { transitions, cause, sender }, audience })
    }

    /// Queues the news of a change that has been stored. That of one which has failed goes to
    /// nobody, but is dropped where the rest is delivered.
    pub(crate) fn post(mut self, has_happened: bool, _: &Latch) {
        if !has_happened {
            self.update.transitions = Arc::new([]);
        }
        BOARD.lock().queue.push_back(self);
        HAS_POSTED.set(true);
    }

    fn deliver(self) {
        for subscription in self.audience {
            // The panic hook has told of a panic. The other listeners must still hear.
            let _ = catch_unwind(AssertUnwindSafe(|| {
                if !self.update.transitions.is_empty() && !subscription.has_ended.load(SeqCst) {
                    (subscription.hear)(&self.update);
                }
                drop(subscription);
            }));
        }
    }
}

std::thread_local! {
    static OCCASION: Cell<Option<(Cause, Option<&'static str>)>> = const { Cell::new(None) };
    static HAS_POSTED: Cell<bool> = const { Cell::new(false) };
}

/// Says why this thread changes flags, and calls the listeners when it is dropped. So it must be
/// made before any lock is taken. Within another, it does nothing.
pub(crate) struct Occasion {
    is_outermost: bool,
}

impl Occasion {
    pub(crate) fn begin(cause: Cause, sender: Option<&'static str>) -> Self {
        let is_outermost = OCCASION.get().is_none();
        if is_outermost {
            OCCASION.set(Some((cause, sender)));
        }
        Self { is_outermost }
    }
}

impl Drop for Occasion {
    fn drop(&mut self) {
        if self.is_outermost {
            OCCASION.set(None);
            if HAS_POSTED.take() {
                deliver_all();
            }
        }
    }
}

fn deliver_all() {
    let process = if cfg!(unix) { std::process::id() } else { 0 };
    if BOARD.lock().delivering_in.replace(process) == Some(process) {
        return;
    }
    let next = || {
        let mut board = BOARD.lock();
        let news = board.queue.pop_front();
        board.delivering_in = board.delivering_in.filter(|_| news.is_some());
        news
    };
    core::iter::from_fn(next).for_each(News::deliver);
}
