//! Gathering a server's media: from the cache, then from its web servers, then from itself.

pub(crate) mod cache;
mod remote;
#[cfg(test)]
mod tests;
mod web;

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;
use std::sync::Arc;

use luanti_protocol::commands::client_to_server::{HaveMediaSpec, RequestMediaSpec};

use crate::decode::MediaPush;
use crate::login::Output;
use crate::{Config, Event, Failure, Media, Progress};
use cache::{Cache, Hash, hash_of};
use remote::{Fetch, Remotes};

/// What has come is held in memory. The largest games have about a tenth of this.
const MAX_BYTES: usize = 1 << 30;
const MAX_FILES: usize = 65_535;
/// As many as one answer holds.
const MAX_TOKENS: usize = 255;
/// One call takes in this many files or bytes, so that acks go out in between.
const PORTION_FILES: usize = 256;
const PORTION_BYTES: usize = 4 << 20;

struct Wanted {
    hash: Hash,
    cache: bool,
    /// From the pushes that wait for it. During play, a file with none is a sound that the owner wants.
    tokens: Vec<u32>,
}

/// Lives for the whole session, because a server can add files during play.
pub(crate) struct Downloads {
    cache: Option<Cache>,
    remotes: Option<Arc<Remotes>>,
    /// Sounds are most of a game's bytes and few are ever played, so each waits to be asked for.
    offered: HashMap<String, Hash>,
    wanted: HashMap<String, Wanted>,
    /// Each wanted file is in one of these four, which it passes through in order.
    for_cache: VecDeque<String>,
    for_remotes: Vec<(String, Hash)>,
    fetch: Option<Fetch>,
    /// The server answers each request in turn.
    requests: VecDeque<Vec<String>>,
    /// The hash and the size of each file that the owner has.
    held: HashMap<String, (Hash, usize)>,
    bytes: usize,
    /// The announced files, until all have come. Later ones go to the owner one by one.
    first: Option<Media>,
    progress: Progress,
    reported: Option<Progress>,
}

impl Downloads {
    /// `remotes` is the list of web servers, as the game server at `server` has sent it.
    pub fn new(files: Vec<(String, Hash)>, remotes: &str, config: &Config, server: IpAddr) -> Self {
        let mut downloads = Self {
            cache: config
                .cache_dir
                .as_deref()
                .map(|folder| Cache::new(folder, config.cache_limit)),
            remotes: Remotes::new(remotes, config, server).map(Arc::new),
            offered: HashMap::new(),
            wanted: HashMap::new(),
            for_cache: VecDeque::new(),
            for_remotes: Vec::new(),
            fetch: None,
            requests: VecDeque::new(),
            held: HashMap::new(),
            bytes: 0,
            first: Some(Media::new()),
            progress: Progress::default(),
            reported: None,
        };
        for (name, hash) in files {
            if is_sound(&name) {
                downloads.offered.insert(name, hash);
            } else {
                downloads.want(name, hash, true);
            }
        }
        downloads.progress.total = downloads.wanted.len();
        downloads
    }

    /// Whether `poll` has work to do at once.
    pub fn is_busy(&self) -> bool {
        !self.for_cache.is_empty() || self.fetch.as_ref().is_some_and(Fetch::has_news)
    }

    /// Whether it waits for something other than the game server, which has its own time limits.
    pub fn is_looking_elsewhere(&self) -> bool {
        !self.for_cache.is_empty() || self.fetch.is_some()
    }

    /// The announced files, once, when there are no more to wait for.
    pub fn take_first(&mut self) -> Option<Media> {
        self.first.take_if(|_| self.wanted.is_empty())
    }

    /// The announced sounds that nobody has asked for.
    pub fn offered_sounds(&self) -> Vec<String> {
        self.offered.keys().cloned().collect()
    }

    pub fn fetch_sounds(&mut self, names: Vec<String>) {
        for name in names {
            if let Some(hash) = self.offered.remove(&name) {
                self.want(name, hash, true);
            }
        }
    }

    pub fn handle_push(&mut self, push: MediaPush, out: &mut Output) {
        let MediaPush { name, hash, .. } = push;
        if self.held.get(&name).is_some_and(|held| held.0 == hash) {
            let tokens = vec![push.token];
            out.packets.push(HaveMediaSpec { tokens }.into());
        } else if self.held.len() + self.wanted.len() >= MAX_FILES {
            out.problem(format!(
                "the server has added more than {MAX_FILES} media files"
            ));
        } else {
            self.offered.remove(&name);
            let tokens = &mut self.want(name, hash, push.cache).tokens;
            tokens.push(push.token);
            tokens.truncate(MAX_TOKENS);
        }
    }

    /// Takes files from the game server. `last` ends its answer to a request.
    pub fn handle_files(
        &mut self,
        files: Vec<(String, Vec<u8>)>,
        last: bool,
        out: &mut Output,
    ) -> Result<(), Failure> {
        for (name, data) in files {
            match self.wanted.get(&name) {
                None => out.problem(format!("media file {name:?} was not asked for")),
                Some(wanted) if wanted.hash == hash_of(&data) => self.accept(name, data, out)?,
                Some(_) => self.give_up(&name, "does not match its hash", out),
            }
        }
        // The server leaves out files that it cannot read.
        for name in last
            .then(|| self.requests.pop_front())
            .flatten()
            .unwrap_or_default()
        {
            self.give_up(&name, "never came", out);
        }
        Ok(())
    }

    pub fn poll(&mut self, out: &mut Output) -> Result<(), Failure> {
        self.read_cache(out)?;
        let missing = self.tend_remotes(out)?;
        if !missing.is_empty() {
            self.requests.push_back(missing.clone());
            out.packets.push(RequestMediaSpec { files: missing }.into());
        }
        if self.first.is_some() {
            if self.reported.replace(self.progress) != Some(self.progress) {
                out.events.push(Event::Progress(self.progress));
            }
        } else if let Some(cache) = self.cache.as_mut().filter(|_| self.wanted.is_empty()) {
            cache.prune_if_due();
        }
        Ok(())
    }

    fn want(&mut self, name: String, hash: Hash, cache: bool) -> &mut Wanted {
        let wanted = self.wanted.entry(name).or_insert_with_key(|name| {
            self.for_cache.push_back(name.clone());
            let tokens = Vec::new();
            Wanted {
                hash,
                cache,
                tokens,
            }
        });
        wanted.hash = hash;
        wanted
    }

    fn read_cache(&mut self, out: &mut Output) -> Result<(), Failure> {
        let (mut files, mut bytes) = (0, 0);
        while files < PORTION_FILES
            && bytes < PORTION_BYTES
            && let Some(name) = self.for_cache.pop_front()
        {
            files += 1;
            let Some(wanted) = self.wanted.get_mut(&name) else {
                continue;
            };
            if let Some(data) = self
                .cache
                .as_ref()
                .and_then(|cache| cache.load(&wanted.hash))
            {
                wanted.cache = false;
                bytes += data.len();
                self.progress.cached += 1;
                self.accept(name, data, out)?;
            } else {
                self.for_remotes.push((name, wanted.hash));
            }
        }
        Ok(())
    }

    /// Returns the names that only the game server can supply.
    fn tend_remotes(&mut self, out: &mut Output) -> Result<Vec<String>, Failure> {
        let mut missing = Vec::new();
        if self.fetch.is_none() && self.for_cache.is_empty() && !self.for_remotes.is_empty() {
            let files = std::mem::take(&mut self.for_remotes);
            match &self.remotes {
                // An index is worth its size only for the many files of joining.
                Some(remotes) => self.fetch = Some(remotes.fetch(files, self.first.is_some())),
                None => missing.extend(files.into_iter().map(|(name, _)| name)),
            }
        }
        let Some(fetch) = &mut self.fetch else {
            return Ok(missing);
        };
        let answers: Vec<_> = fetch.by_ref().take(PORTION_FILES).collect();
        self.fetch.take_if(|fetch| fetch.is_over());
        for (name, hash, data) in answers {
            match (self.wanted.get(&name), data) {
                (Some(wanted), Some(data)) if wanted.hash == hash => {
                    self.accept(name, data, out)?
                }
                (Some(_), _) => missing.push(name),
                (None, _) => {}
            }
        }
        Ok(missing)
    }

    /// Takes a wanted file whose hash has been checked.
    fn accept(&mut self, name: String, data: Vec<u8>, out: &mut Output) -> Result<(), Failure> {
        let Some(Wanted {
            hash,
            cache,
            tokens,
        }) = self.wanted.remove(&name)
        else {
            return Ok(());
        };
        let bytes = self.bytes + data.len() - self.held.get(&name).map_or(0, |held| held.1);
        if bytes > MAX_BYTES {
            let text = format!("its media is over {} MiB", MAX_BYTES >> 20);
            if self.first.is_some() {
                return Err(Failure::Protocol(text));
            }
            out.problem(format!("the server's new files are left out: {text}"));
            do_without(name, &tokens, out);
            return Ok(());
        }
        self.bytes = bytes;
        self.held.insert(name.clone(), (hash, data.len()));
        self.progress.done += 1;
        if let Some(store) = self.cache.as_mut().filter(|_| cache)
            && let Err(error) = store.store(&hash, &data)
        {
            let folder = store.folder().display();
            out.problem(format!(
                "the media cache in {folder} cannot be written: {error}"
            ));
            // The same would be said of every other file.
            self.cache = None;
        }
        match &mut self.first {
            Some(first) => drop(first.insert(name, data)),
            None if tokens.is_empty() => out.events.push(Event::SoundFetched { name, data }),
            None => out.events.push(Event::MediaAdded { name, data }),
        }
        if !tokens.is_empty() {
            out.packets.push(HaveMediaSpec { tokens }.into());
        }
        Ok(())
    }

    fn give_up(&mut self, name: &str, why: &str, out: &mut Output) {
        if let Some((name, wanted)) = self.wanted.remove_entry(name) {
            out.problem(format!("media file {name:?} {why}"));
            do_without(name, &wanted.tokens, out);
        }
    }
}

fn is_sound(name: &str) -> bool {
    name.ends_with(".ogg")
}

/// Ends the owner's wait for a sound that it has asked for.
fn do_without(name: String, tokens: &[u32], out: &mut Output) {
    if is_sound(&name) && tokens.is_empty() {
        let data = Vec::new();
        out.events.push(Event::SoundFetched { name, data });
    }
}
