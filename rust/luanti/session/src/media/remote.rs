//! Fetching media from the web servers that a game server names in `remote_media`.
//!
//! Each has an `index.mth` that lists the hashes of its files, and each file under its hash in hex.

use std::collections::{HashMap, HashSet};
use std::net::IpAddr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, TryRecvError, bounded, unbounded};
use ureq::Agent;

use super::cache::{Hash, hash_of, hex};
use super::web;
use crate::Config;

const MAX_SERVERS: usize = 4;
const CONNECTIONS: usize = 8;
/// The engine's own limit for a file. As an index, it lists 800,000 files.
const MAX_BODY: u64 = 16 << 20;
/// A server is left alone after this many timeouts, broken connections and wrong files.
const MAX_FAULTS: usize = 4;
/// Files that wait for the session's thread.
const MAX_WAITING: usize = 64;
/// The signature, and version 1.
const INDEX_HEADER: &[u8] = b"MTHS\0\x01";

struct Server {
    /// A file's name is added to it as it stands.
    address: String,
    faults: AtomicUsize,
}

pub(super) struct Remotes {
    servers: Vec<Server>,
    agent: Agent,
    /// Shared media servers tell their customers apart by it.
    referer: String,
    /// For a whole fetch. What is left by then comes from the game server.
    patience: Duration,
}

/// One run of downloads on other threads. As an iterator it gives the answers that are ready,
/// one for each file in the end. Dropping it stops the threads after their current requests.
pub(super) struct Fetch {
    unanswered: HashMap<String, Hash>,
    answers: Receiver<(String, Option<Vec<u8>>)>,
}

/// What the threads of a fetch share.
struct Job {
    remotes: Arc<Remotes>,
    files: Receiver<(String, Hash)>,
    answers: Sender<(String, Option<Vec<u8>>)>,
    /// What each server has, unless files are simply tried.
    indexes: Option<Vec<OnceLock<HashSet<Hash>>>>,
    started: Instant,
}

impl Remotes {
    /// `None` unless the list has an HTTP or HTTPS address.
    pub fn new(list: &str, config: &Config, game_server: IpAddr) -> Option<Self> {
        let servers: Vec<_> = list
            .split(',')
            .map(str::trim)
            .filter(|address| address.starts_with("http://") || address.starts_with("https://"))
            .take(MAX_SERVERS)
            .map(|address| Server {
                address: address.to_owned(),
                faults: AtomicUsize::new(0),
            })
            .collect();
        (!servers.is_empty()).then(|| Self {
            servers,
            agent: web::agent(game_server, config.timeout / 2, CONNECTIONS),
            referer: format!("minetest://{}:{}", config.address.trim(), config.port),
            patience: config.timeout.saturating_mul(10),
        })
    }

    pub fn fetch(self: &Arc<Self>, files: Vec<(String, Hash)>, by_index: bool) -> Fetch {
        let (queue, queued) = unbounded();
        let (sender, answers) = bounded(MAX_WAITING);
        files.iter().for_each(|file| drop(queue.send(file.clone())));
        let job = Arc::new(Job {
            remotes: Arc::clone(self),
            files: queued,
            answers: sender,
            indexes: by_index.then(|| self.servers.iter().map(|_| OnceLock::new()).collect()),
            started: Instant::now(),
        });
        for _ in 0..CONNECTIONS.min(files.len()) {
            let job = Arc::clone(&job);
            // Files that no thread answers are asked of the game server.
            drop(
                thread::Builder::new()
                    .name("overseer-media".to_owned())
                    .spawn(move || job.run()),
            );
        }
        Fetch {
            unanswered: files.into_iter().collect(),
            answers,
        }
    }

    fn get(&self, server: &Server, name: &str) -> Option<Vec<u8>> {
        if server.faults.load(Ordering::Relaxed) >= MAX_FAULTS {
            return None;
        }
        let request = self.agent.get(format!("{}{name}", server.address));
        let response = request.header("Referer", &self.referer).call();
        let body = response.and_then(|mut response| {
            response
                .body_mut()
                .with_config()
                .limit(MAX_BODY)
                .read_to_vec()
        });
        if !matches!(body, Ok(_) | Err(ureq::Error::StatusCode(404))) {
            server.faults.fetch_add(1, Ordering::Relaxed);
        }
        body.ok()
    }

    fn index(&self, server: &Server) -> HashSet<Hash> {
        let bytes = self.get(server, "index.mth").unwrap_or_default();
        let hashes = bytes.strip_prefix(INDEX_HEADER).unwrap_or_default();
        hashes.as_chunks().0.iter().copied().collect()
    }

    fn file(&self, server: &Server, hash: &Hash) -> Option<Vec<u8>> {
        let mut data = self.get(server, &hex(hash))?;
        if hash_of(&data) != *hash {
            server.faults.fetch_add(1, Ordering::Relaxed);
            return None;
        }
        data.shrink_to_fit();
        Some(data)
    }
}

impl Job {
    fn run(&self) {
        let remotes = &*self.remotes;
        for (name, hash) in self.files.try_iter() {
            let is_listed = |number: usize, server| {
                let index = self.indexes.as_ref().map(|indexes| &indexes[number]);
                index
                    .is_none_or(|index| index.get_or_init(|| remotes.index(server)).contains(&hash))
            };
            let data = (remotes.servers.iter().enumerate())
                .take_while(|_| self.started.elapsed() < remotes.patience)
                .filter(|(number, server)| is_listed(*number, server))
                .find_map(|(_, server)| remotes.file(server, &hash));
            if self.answers.send((name, data)).is_err() {
                return;
            }
        }
    }
}

impl Fetch {
    pub fn has_news(&self) -> bool {
        !self.answers.is_empty()
    }

    pub fn is_over(&self) -> bool {
        self.unanswered.is_empty()
    }
}

impl Iterator for Fetch {
    /// A file's name and hash, and its checked contents if a server had them.
    type Item = (String, Hash, Option<Vec<u8>>);

    fn next(&mut self) -> Option<Self::Item> {
        let (name, data) = match self.answers.try_recv() {
            Ok(answer) => answer,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => (self.unanswered.keys().next()?.clone(), None),
        };
        let hash = self.unanswered.remove(&name)?;
        Some((name, hash, data))
    }
}
