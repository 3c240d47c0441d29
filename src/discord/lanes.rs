//! Small pools of threads for costly work, so that it can hold up only its own sort.

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::sync::{Semaphore, SemaphorePermit, oneshot};

use crate::game::Fault;

/// Past this many jobs in a lane, a request is turned away.
const MOST_IN_LINE: usize = 8;
/// Of boards, this many take about a tenth of a second.
const BACKED_UP: usize = 16;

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
            odds: Lane::new("odds", 1, run_only_when_idle)?,
            files: Lane::new("files", 1, run_only_when_idle)?,
            long: Lane::new("long", 1, run_only_when_idle)?,
            search: Lane::new("search", 1, run_only_when_idle)?,
            drawing: Lane::new("drawing", 2, || ())?,
        })
    }
}

pub(super) struct Lane {
    pool: ThreadPool,
    line: Semaphore,
    /// A thread that waits for the database would take up the next job meanwhile, if the pool held one.
    threads: Semaphore,
    /// Each job in the lane holds a clone, so its count is theirs.
    jobs: Arc<()>,
}

/// For work that is too quick to need a lane, but may wait for the database.
pub(super) async fn run_at_once<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Result<T, Fault> {
    tokio::task::spawn_blocking(job).await.map_err(|panic| Fault::new(panic.to_string()))
}

/// A low priority is not enough: a move would still wait for the rest of the job's time slice, at each of its steps.
fn run_only_when_idle() {
    #[cfg(target_os = "linux")]
    {
        use thread_priority::{NormalThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy};
        let (thread, idle) =
            (thread_priority::thread_native_id(), ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Idle));
        if let Err(error) = thread_priority::set_thread_priority_and_policy(thread, ThreadPriority::Min, idle) {
            tracing::debug!(?error, "costly work runs at the usual priority");
        }
    }
}

impl Lane {
    fn new(name: &'static str, threads: usize, on_start: fn()) -> Result<Self, ThreadPoolBuildError> {
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads)
            .thread_name(move |_| name.to_owned())
            .start_handler(move |_| on_start())
            // The panic has been printed, and whoever waits for the job finds it gone.
            .panic_handler(drop)
            .build()?;
        Ok(Self { pool, line: Semaphore::new(MOST_IN_LINE), threads: Semaphore::new(threads), jobs: Arc::default() })
    }

    /// For a job that a user asks for. None if the line is full.
    pub fn place_in_line(&self) -> Option<SemaphorePermit<'_>> {
        self.line.try_acquire().ok()
    }

    pub fn is_backed_up(&self) -> bool {
        Arc::strong_count(&self.jobs) > BACKED_UP
    }

    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Result<T, Fault> {
        let _job = self.jobs.clone();
        let _thread = self.threads.acquire().await;
        let (sender, receiver) = oneshot::channel();
        self.pool.spawn(move || drop(sender.send(job())));
        receiver.await.map_err(|_| Fault::new("a job panicked"))
    }
}
