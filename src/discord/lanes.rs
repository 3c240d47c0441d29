//! Small pools of threads for costly work, so that it can hold up only its own sort.

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::sync::{Semaphore, SemaphorePermit, oneshot};

use crate::game::Fault;

/// Past this many jobs in a lane, a request is turned away.
const MOST_IN_LINE: usize = 8;

pub(super) struct Lanes {
    pub odds: Lane,
    /// Reading what users have written: rosters, sets and books.
    pub files: Lane,
    /// Jobs that may take up to 30 seconds.
    pub long: Lane,
    /// The computer's thinking.
    pub search: Lane,
    pub drawing: Lane,
}

impl Lanes {
    pub fn new() -> Result<Self, ThreadPoolBuildError> {
        Ok(Self {
            odds: Lane::new("odds", 1, 8)?,
            files: Lane::new("files", 1, 8)?,
            long: Lane::new("long", 1, 8)?,
            search: Lane::new("search", 1, 5)?,
            drawing: Lane::new("drawing", 2, 2)?,
        })
    }
}

pub(super) struct Lane {
    pool: ThreadPool,
    line: Semaphore,
}

/// Only a little, or another busy program on the host would starve the lane. Only Linux can do it for one thread.
fn give_way(niceness: i32) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(niceness);
    #[cfg(not(target_os = "linux"))]
    let _ = niceness;
}

impl Lane {
    fn new(name: &'static str, threads: usize, niceness: i32) -> Result<Self, ThreadPoolBuildError> {
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads)
            .thread_name(move |_| name.to_owned())
            .start_handler(move |_| give_way(niceness))
            // The panic has been printed, and whoever waits for the job finds it gone.
            .panic_handler(drop)
            .build()?;
        Ok(Self { pool, line: Semaphore::new(MOST_IN_LINE) })
    }

    /// For a job that a user asks for. None if the line is full.
    pub fn place_in_line(&self) -> Option<SemaphorePermit<'_>> {
        self.line.try_acquire().ok()
    }

    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Result<T, Fault> {
        let (sender, receiver) = oneshot::channel();
        self.pool.spawn_fifo(move || drop(sender.send(job())));
        receiver.await.map_err(|_| Fault::new("a job panicked"))
    }
}
