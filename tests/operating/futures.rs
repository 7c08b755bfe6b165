//! Overrides that follow a future.

#![cfg(unix)]

use crate::support::{start, vm};
use flagstone::{Flag, Registry, testing};
use tokio::runtime::Builder;
use tokio::task::{LocalSet, spawn, spawn_local, yield_now};

#[test]
fn each_task_reads_its_own_on_any_thread() {
    vm!();
    start::<Vm>("");
    async fn expect(limit: u32) {
        for _ in 0..50 {
            yield_now().await;
            assert_eq!(Limit::get(), limit);
        }
    }
    let runtime = Builder::new_multi_thread().worker_threads(4).build().unwrap();
    let task = |limit: u32| {
        let scope = testing::scope::<Vm>(&format!("--limit={limit}")).unwrap();
        runtime.spawn(scope.around(async move {
            expect(limit).await;
            Vm::set::<Limit>(limit + 500).unwrap();
            spawn(testing::carry_future(expect(limit + 500))).await.unwrap();
            spawn(expect(100)).await.unwrap();
        }))
    };
    for task in (1..=32).map(task).collect::<Vec<_>>() {
        runtime.block_on(task).unwrap();
    }
    assert_eq!(Limit::get(), 100);
}

#[test]
fn a_scope_that_is_held_across_an_await_stays_with_its_task() {
    vm!();
    start::<Vm>("");
    let task = |limit| {
        testing::carry_future(async move {
            let _scope = testing::scope_with::<Vm>(|it| it.set::<Limit>(limit)).unwrap();
            yield_now().await;
            Limit::get()
        })
    };
    let read = LocalSet::new().block_on(&Builder::new_current_thread().build().unwrap(), async {
        let (first, second) = (spawn_local(task(11)), spawn_local(task(22)));
        (first.await.unwrap(), Limit::get(), second.await.unwrap())
    });
    assert_eq!(read, (11, 100, 22));
}
