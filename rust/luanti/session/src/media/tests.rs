use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use luanti_protocol::commands::client_to_server::ToServerCommand;

use super::cache::hex;
use super::*;

const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

fn config(cache_dir: Option<&Path>) -> Config {
    Config {
        cache_dir: cache_dir.map(Path::to_owned),
        ..Config::new("server", 30_000, "urist")
    }
}

/// In these tests each file holds its own name.
fn hash(name: &str) -> Hash {
    hash_of(name.as_bytes())
}

struct Rig {
    downloads: Downloads,
    out: Output,
}

impl Rig {
    fn new(names: &[&str], remotes: &str, config: &Config, server: IpAddr) -> Self {
        let files = names.iter().map(|name| (name.to_string(), hash(name)));
        Self {
            downloads: Downloads::new(files.collect(), remotes, config, server),
            out: Output::default(),
        }
    }

    fn playing(remotes: &str, config: &Config) -> Self {
        let mut rig = Self::new(&[], remotes, config, LOOPBACK);
        rig.downloads.take_first().unwrap();
        rig
    }

    /// Runs until nothing is wanted, and returns the names that the game server had to supply.
    fn settle(&mut self) -> Vec<String> {
        let (mut asked, deadline) = (Vec::new(), Instant::now() + Duration::from_secs(60));
        loop {
            let is_done = self.downloads.wanted.is_empty();
            let seen = self.out.packets.len();
            self.downloads.poll(&mut self.out).unwrap();
            if let Some(ToServerCommand::RequestMedia(request)) = self.out.packets[seen..].last() {
                let names = request.files.clone();
                let files = names.iter().map(|name| (name.clone(), name.clone().into()));
                self.downloads
                    .handle_files(files.collect(), true, &mut self.out)
                    .unwrap();
                asked.extend(names);
            }
            if is_done {
                asked.sort();
                return asked;
            }
            assert!(Instant::now() < deadline);
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn push(&mut self, name: &str, cache: bool, token: u32) {
        let (name, hash) = (name.to_owned(), hash(name));
        self.downloads.handle_push(
            MediaPush {
                name,
                hash,
                cache,
                token,
            },
            &mut self.out,
        );
    }

    fn tokens(&self) -> Vec<u32> {
        let of = |packet: &ToServerCommand| match packet {
            ToServerCommand::HaveMedia(answer) => answer.tokens.clone(),
            _ => Vec::new(),
        };
        self.out.packets.iter().flat_map(of).collect()
    }

    fn assert_has(&mut self, names: &[&str]) {
        let files = names
            .iter()
            .map(|name| (name.to_string(), name.as_bytes().to_vec()));
        assert_eq!(self.downloads.take_first(), Some(files.collect()));
        assert!(
            !self
                .out
                .events
                .iter()
                .any(|event| matches!(event, Event::Problem(_)))
        );
    }
}

/// A web server on loopback. It answers each path with raw bytes, or stays silent for `None`.
struct Web {
    address: String,
    paths: Arc<Mutex<Vec<String>>>,
}

impl Web {
    fn start(answer: impl Fn(&str) -> Option<Vec<u8>> + Send + 'static) -> Self {
        let listener = TcpListener::bind((LOOPBACK, 0)).unwrap();
        let address = format!("http://{}/", listener.local_addr().unwrap());
        let paths = Arc::<Mutex<Vec<String>>>::default();
        let log = Arc::clone(&paths);
        thread::spawn(move || {
            let mut kept_waiting = Vec::new();
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let path = head.first().and_then(|line| line.split([' ', '/']).nth(2));
                log.lock()
                    .unwrap()
                    .push(path.unwrap_or_default().to_owned());
                match answer(path.unwrap_or_default()) {
                    Some(bytes) => drop(stream.write_all(&bytes)),
                    None => kept_waiting.push(stream),
                }
            }
        });
        Self { address, paths }
    }

    /// Lists `listed` in its index, and answers for each of those files as `file` says.
    fn listing(listed: &[&str], file: fn(&str) -> Option<Vec<u8>>) -> Self {
        let names: Vec<_> = listed.iter().map(ToString::to_string).collect();
        let hashes = names.iter().flat_map(|name| hash(name));
        let index: Vec<_> = b"MTHS\0\x01".iter().copied().chain(hashes).collect();
        Self::start(
            move |path| match names.iter().find(|name| hex(&hash(name)) == path) {
                Some(name) => file(name),
                None if path == "index.mth" => reply("200 OK", &index),
                None => reply("404 Not Found", ""),
            },
        )
    }

    fn requests(&self) -> usize {
        self.paths.lock().unwrap().len()
    }
}

fn reply(status: &str, body: impl AsRef<[u8]>) -> Option<Vec<u8>> {
    let length = body.as_ref().len();
    let head =
        format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n");
    Some([head.as_bytes(), body.as_ref()].concat())
}

fn honest(name: &str) -> Option<Vec<u8>> {
    reply("200 OK", name)
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let expand = |path: PathBuf| {
        if path.is_dir() {
            files_under(&path)
        } else {
            vec![path]
        }
    };
    let mut files: Vec<_> = entries.flat_map(expand).collect();
    files.sort();
    files
}

fn cached(folder: &Path, names: &[&str]) -> Vec<PathBuf> {
    let path = |name: &&str| folder.join("media-1").join(hex(&hash(name)));
    let mut files: Vec<_> = names.iter().map(path).collect();
    files.sort();
    files
}

#[test]
fn no_name_writes_outside_the_cache() {
    let root = tempfile::tempdir().unwrap();
    let cache_dir = root.path().join("a/b/cache");
    let absolute = root.path().join("absolute.png");
    let names = [
        "../up.png",
        "../../../top.png",
        absolute.to_str().unwrap(),
        "..",
        "a\0b",
        "",
    ];
    let mut rig = Rig::new(&names[1..], "", &config(Some(&cache_dir)), LOOPBACK);
    rig.settle();
    rig.assert_has(&names[1..]);
    rig.push(names[0], true, 1);
    rig.settle();
    assert_eq!(files_under(root.path()), cached(&cache_dir, &names));
}

#[test]
fn a_full_cache_loses_the_files_used_longest_ago() {
    let folder = tempfile::tempdir().unwrap();
    let config = Config {
        cache_limit: 25,
        ..config(Some(folder.path()))
    };
    let visit = |names: &[&str]| {
        let mut rig = Rig::new(names, "", &config, LOOPBACK);
        rig.settle();
        rig.assert_has(names);
        rig.settle();
    };
    let names = ["first.png", "other.png", "third.png"];
    visit(&names[..2]);
    for (name, days) in names.iter().zip([9, 5]) {
        let file = File::open(&cached(folder.path(), &[name])[0]).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(days * 86_400))
            .unwrap();
    }
    visit(&["first.png", "third.png"]);
    assert_eq!(
        files_under(folder.path()),
        cached(folder.path(), &["first.png", "third.png"])
    );
}

#[test]
fn a_sound_comes_only_when_it_is_asked_for_or_pushed() {
    let folder = tempfile::tempdir().unwrap();
    let config = config(Some(folder.path()));
    for from_server in [vec!["b.ogg"], vec![]] {
        let mut rig = Rig::new(&["a.ttf", "b.ogg"], "", &config, LOOPBACK);
        rig.settle();
        rig.assert_has(&["a.ttf"]);
        assert_eq!(rig.downloads.offered_sounds(), ["b.ogg"]);
        rig.out.events.clear();
        let names = ["b.ogg", "b.ogg", "a.ttf", "other.ogg"].map(String::from);
        rig.downloads.fetch_sounds(names.into());
        assert_eq!(rig.settle(), from_server);
        let (name, data) = ("b.ogg".into(), "b.ogg".into());
        assert_eq!(rig.out.events, [Event::SoundFetched { name, data }]);
        rig.push("c.ogg", false, 7);
        assert_eq!(
            (rig.settle(), rig.tokens()),
            (vec!["c.ogg".into()], vec![7])
        );
    }
}

#[test]
fn a_sound_that_never_comes_is_handed_over_empty() {
    let mut rig = Rig::new(&["a.ogg"], "", &config(None), LOOPBACK);
    rig.assert_has(&[]);
    let Rig { downloads, out } = &mut rig;
    downloads.fetch_sounds(vec!["a.ogg".into()]);
    downloads.poll(out).unwrap();
    downloads.handle_files(Vec::new(), true, out).unwrap();
    let (name, data) = ("a.ogg".into(), Vec::new());
    let problem = Event::Problem("media file \"a.ogg\" never came".into());
    assert_eq!(out.events, [problem, Event::SoundFetched { name, data }]);
}

#[test]
fn a_pushed_file_comes_once_and_is_cached_unless_it_is_ephemeral() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::playing("", &config(Some(folder.path())));
    rig.push("kept.png", true, 1);
    rig.push("kept.png", true, 2);
    rig.push("once.png", false, 3);
    assert!(rig.tokens().is_empty());
    assert_eq!(rig.settle(), ["kept.png", "once.png"]);
    rig.push("once.png", false, 4);
    assert_eq!((rig.settle(), rig.tokens()), (vec![], vec![1, 2, 3, 4]));
    let added = |name: &str| Event::MediaAdded {
        name: name.into(),
        data: name.into(),
    };
    assert_eq!(rig.out.events, ["kept.png", "once.png"].map(added));
    assert_eq!(
        files_under(folder.path()),
        cached(folder.path(), &["kept.png"])
    );
}

#[test]
fn web_servers_supply_what_they_list_and_the_game_server_the_rest() {
    let first = Web::listing(&["a", "forged", "gone"], |name| match name {
        "forged" => honest("something else"),
        "gone" => reply("404 Not Found", ""),
        name => honest(name),
    });
    let second = Web::listing(&["b", "gone"], honest);
    let remotes = format!(
        "ftp{}, {} ,,{}",
        &first.address[4..],
        first.address,
        second.address
    );
    let names = ["a", "b", "forged", "gone", "unlisted"];
    let mut rig = Rig::new(&names, &remotes, &config(None), LOOPBACK);
    assert_eq!(rig.settle(), ["forged", "unlisted"]);
    rig.assert_has(&names);
    assert_eq!([first.requests(), second.requests()], [4, 3]);
}

#[test]
fn a_pushed_file_is_tried_without_the_index() {
    let web = Web::listing(&["a"], honest);
    let mut rig = Rig::playing(&web.address, &config(None));
    rig.push("a", true, 1);
    rig.push("b", true, 2);
    assert_eq!(rig.settle(), ["b"]);
    // The two are fetched at the same time.
    let mut tokens = rig.tokens();
    tokens.sort_unstable();
    assert_eq!((tokens, web.requests()), (vec![1, 2], 2));
}

#[test]
fn a_silent_or_confused_web_server_is_passed_over() {
    let config = Config {
        timeout: Duration::from_millis(900),
        ..config(None)
    };
    for web in [
        Web::start(|_| None),
        Web::start(|_| Some(b"not HTTP\r\n\r\n".into())),
        Web::start(|_| honest("not an index")),
        Web::listing(&["a"], |_| {
            Some(b"HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n".into())
        }),
    ] {
        let mut rig = Rig::new(&["a"], &web.address, &config, LOOPBACK);
        assert_eq!(rig.settle(), ["a"]);
        rig.assert_has(&["a"]);
    }
}

#[test]
fn redirects_are_followed_three_times() {
    let web = Web::start(|_| reply("302 Found\r\nLocation: /again", ""));
    assert_eq!(
        Rig::new(&["a"], &web.address, &config(None), LOOPBACK).settle(),
        ["a"]
    );
    assert_eq!(
        *web.paths.lock().unwrap(),
        ["index.mth", "again", "again", "again"]
    );
}

#[test]
fn an_answer_past_the_size_limit_is_dropped() {
    let web = Web::start(|path| match path {
        "index.mth" => reply(
            "200 OK",
            [&b"MTHS\0\x01"[..], &hash("a").repeat(900_000)].concat(),
        ),
        _ => honest("a"),
    });
    assert_eq!(
        Rig::new(&["a"], &web.address, &config(None), LOOPBACK).settle(),
        ["a"]
    );
}

#[test]
fn a_web_server_that_keeps_failing_is_left_alone() {
    let names: Vec<_> = (0..100).map(|number| number.to_string()).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let web = Web::listing(&names, |_| honest("forged"));
    assert_eq!(
        Rig::new(&names, &web.address, &config(None), LOOPBACK)
            .settle()
            .len(),
        100
    );
    assert!((5..=12).contains(&web.requests()));
}

#[test]
fn a_distant_game_server_cannot_send_requests_to_this_machine() {
    let web = Web::listing(&["a"], honest);
    // The address only says how far away the game server is. Nothing is sent to it.
    let distant = Ipv4Addr::new(192, 0, 2, 1).into();
    assert_eq!(
        Rig::new(&["a"], &web.address, &config(None), distant).settle(),
        ["a"]
    );
    assert_eq!(web.requests(), 0);
}

#[test]
fn an_https_address_begins_a_tls_handshake() {
    let listener = TcpListener::bind((LOOPBACK, 0)).unwrap();
    let address = format!("https://{}/", listener.local_addr().unwrap());
    let heard = thread::spawn(move || {
        let mut start = [0; 2];
        std::io::Read::read_exact(&mut listener.accept().unwrap().0, &mut start).unwrap();
        start
    });
    assert_eq!(
        Rig::new(&["a"], &address, &config(None), LOOPBACK).settle(),
        ["a"]
    );
    assert_eq!(heard.join().unwrap(), [22, 3]);
}
