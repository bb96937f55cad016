//! The threads that decode media and build meshes.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, bounded};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use thread_priority::{ThreadPriority, ThreadPriorityValue, set_current_thread_priority};

/// A rayon pool whose threads are joined when it is dropped, so none outlives the library.
pub struct Workers {
    pool: ThreadPool,
    mesh_nanos: Arc<AtomicU64>,
    /// After `pool`, because dropping that is what tells them to stop.
    _threads: Threads,
}

struct Threads(Vec<JoinHandle<()>>);

impl Workers {
    /// Starts one thread fewer than there are cores, from one to eight.
    pub fn start() -> Result<Self, ThreadPoolBuildError> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let mut threads = Threads(Vec::new());
        let pool = ThreadPoolBuilder::new()
            // One core is left to the main thread.
            .num_threads((cores - 1).clamp(1, 8))
            .start_handler(|_| lower_priority())
            .spawn_handler(|worker| {
                let builder = thread::Builder::new().name("overseer-worker".into());
                threads.0.push(builder.spawn(|| worker.run())?);
                Ok(())
            })
            .build()?;
        Ok(Self {
            pool,
            mesh_nanos: Arc::default(),
            _threads: threads,
        })
    }

    /// Starts a job. Dropping the receiver discards its result.
    pub fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
        let (sender, receiver) = bounded(1);
        self.pool.spawn_fifo(move || drop(sender.send(job())));
        receiver
    }

    /// Starts a job whose time counts as meshing.
    pub fn mesh<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
        let total = Arc::clone(&self.mesh_nanos);
        self.run(move || {
            let start = Instant::now();
            let result = job();
            total.fetch_add(start.elapsed().as_nanos() as u64, Ordering::Relaxed);
            result
        })
    }

    /// Summed over the threads.
    pub fn mesh_time(&self) -> Duration {
        Duration::from_nanos(self.mesh_nanos.load(Ordering::Relaxed))
    }
}

/// A worker that has just been woken would otherwise take the main thread's core in mid-frame.
fn lower_priority() {
    if let Ok(low) = ThreadPriorityValue::try_from(25) {
        // Where this is refused, frames are only a little less even.
        set_current_thread_priority(ThreadPriority::Crossplatform(low)).ok();
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        // A panic there has been printed already.
        self.0.drain(..).for_each(|thread| drop(thread.join()));
    }
}
