//! Telling the program of each committed change.
//!
//! A commit puts its update in the inbox of each listener that it concerns, under the latch, so an
//! inbox has the order of the commits. The thread empties those inboxes once it holds no lock,
//! except where another is doing so already. Nobody waits for a listener but the thread that runs
//! it, so a listener may do anything.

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
use core::{fmt, mem::ManuallyDrop, ptr};
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{boxed::Box, sync::Arc, vec::Vec};

struct Subscription {
    hear: Box<dyn Fn(&Update) + Send + Sync>,
    /// The scopes of tests that it was made in. It alone hears the writes within them.
    scopes: Vec<Scoped>,
    has_ended: AtomicBool,
    /// Whether an update is about any of its flags.
    cares: Cares,
    inbox: Lock<Inbox>,
}

type Cares = Box<dyn Fn(&Update) -> bool + Send + Sync>;

struct Inbox {
    updates: VecDeque<Update>,
    /// The process in which a thread is emptying it. The child of a fork lacks that thread.
    delivering_in: Option<u32>,
}

static SUBSCRIPTIONS: Lock<Vec<Arc<Subscription>>> = Lock::new(Vec::new());

/// Keeps a listener in force. Once it is dropped, the listener is not called again, though a call
/// on another thread may still be running. [`listen`] has an example.
#[must_use = "the listener ends when this is dropped"]
pub struct Listener(Arc<Subscription>);

impl Listener {
    fn new(cares: Cares, hear: Box<dyn Fn(&Update) + Send + Sync>) -> Self {
        expect_differences();
        let has_ended = AtomicBool::new(false);
        let inbox = Lock::new(Inbox { updates: VecDeque::new(), delivering_in: None });
        let subscription =
            Arc::new(Subscription { hear, scopes: scope::all(), has_ended, cares, inbox });
        // With the latch, a change is either visible by now or will be heard.
        let _latch = Latch::acquire();
        SUBSCRIPTIONS.lock().push(Arc::clone(&subscription));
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
        SUBSCRIPTIONS.lock().retain(|other| !Arc::ptr_eq(other, &self.0));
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
    let cares = Box::new(|update: &Update| update.transitions.iter().any(Transition::is_of::<F>));
    Listener::new(
        cares,
        Box::new(move |update| {
            if let Some((before, after)) = update.of::<F>() {
                listener(before, after);
            }
        }),
    )
}

/// Listens to the flags of `table`. Another registry that has some of them may be the one to write.
pub(crate) fn listen_to_registry(
    table: &'static Table,
    listener: Box<dyn Fn(&Update) + Send + Sync>,
) -> Listener {
    let cares = Box::new(move |update: &Update| {
        let has =
            |flag: FlagInfo| ptr::eq(flag.table, table) || same_flag_in(table, flag).is_some();
        update.transitions.iter().any(|transition| has(transition.flag))
    });
    Listener::new(
        cares,
        Box::new(move |update| {
            if ptr::eq(update.transitions[0].flag.table, table) {
                return listener(update);
            }
            let own = |theirs: &Transition| {
                Some(Transition { flag: same_flag_in(table, theirs.flag)?, ..theirs.clone() })
            };
            let mut transitions: Vec<_> = update.transitions.iter().filter_map(own).collect();
            transitions.sort_by_key(|transition| transition.flag.index());
            listener(&Update { transitions: transitions.into(), ..*update });
        }),
    )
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
        let subscriptions = SUBSCRIPTIONS.lock();
        subscriptions.iter().find(hears)?;
        let transitions = Some(transitions()).filter(|all| !all.is_empty())?.into();
        let (cause, sender) = OCCASION.get().unwrap_or((Cause::Write, None));
        let update = Update { transitions, cause, sender };
        let audience = subscriptions.iter().filter(hears).filter(|it| (it.cares)(&update));
        Some(Self { audience: audience.cloned().collect(), update })
    }

    /// Queues the news of a change that has been stored. That of one which has failed goes to
    /// nobody, but is dropped where the rest is delivered.
    pub(crate) fn post(self, has_happened: bool, _: &Latch) {
        let Self { update, audience } = self;
        for subscription in audience.iter().filter(|_| has_happened) {
            let copy = Update { transitions: Arc::clone(&update.transitions), ..update };
            subscription.inbox.lock().updates.push_back(copy);
        }
        let mut posted = POSTED.take();
        posted.push(Self { update, audience });
        POSTED.set(posted);
    }
}

impl Subscription {
    /// Empties the inbox, unless that is being done already.
    fn deliver(self: Arc<Self>) {
        let process = if cfg!(unix) { std::process::id() } else { 0 };
        let is_own = self.inbox.lock().delivering_in.replace(process) != Some(process);
        let next = || {
            let mut inbox = self.inbox.lock();
            let update = inbox.updates.pop_front();
            inbox.delivering_in = inbox.delivering_in.filter(|_| update.is_some());
            update
        };
        while is_own && let Some(update) = next() {
            if !self.has_ended.load(SeqCst) {
                survive(|| (self.hear)(&update));
            }
        }
        survive(|| drop(self));
    }
}

/// The panic hook tells of a panic in the program's code. The other listeners must still hear.
fn survive(code: impl FnOnce()) {
    let _ = catch_unwind(AssertUnwindSafe(code));
}

std::thread_local! {
    static OCCASION: Cell<Option<(Cause, Option<&'static str>)>> = const { Cell::new(None) };
    /// What this thread has yet to deliver. It has no destructor, so a thread that ends can write.
    static POSTED: Cell<ManuallyDrop<Vec<News>>> = const { Cell::new(ManuallyDrop::new(Vec::new())) };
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
            let posted = ManuallyDrop::into_inner(POSTED.take());
            posted.into_iter().flat_map(|news| news.audience).for_each(Subscription::deliver);
        }
    }
}
