//! The server and both clients, each on a screen of its own.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use image::{Rgb, RgbImage};
use overseer_local_server::server::{ADDRESS, Server};

use super::{Exhibit, picture};
use crate::client::Client;
use crate::display::Display;
use crate::setup::{Godot, Stock};
use crate::{files, paths};

/// The mod's pages are laid out for this shape.
const WIDTH: u32 = 1280;
const HEIGHT: u32 = 800;
const RANGE: u32 = 120;
/// The side of the dot that the mod draws in the stock client's corner.
const DOT: u32 = 4;
/// The stock client never says that it has meshed everything, so its picture must hold still for
/// this many frames. One with animation never does, and is taken after the second number.
const STILL_FRAMES: u32 = 2;
const MOST_FRAMES: u32 = 5;
/// It eases into a new sky by a fiftieth with each frame, and draws several for each that we see.
const SKY_FRAMES: u32 = 50;
/// It is suspended while it is not needed, but never for so long that the server gives it up.
const LONGEST_REST: Duration = Duration::from_secs(15);
const NOON: f64 = 0.5;

pub struct Clients {
    ours: Client,
    stock: Option<(Client, Display)>,
    _display: Display,
    server: Server,
    /// Where the mod and our client's script read and write.
    folder: PathBuf,
    dots: u8,
    rests_since: Instant,
    /// The time of day of the last exhibit, unless it had a sky of its own.
    sky: Option<f64>,
}

impl Clients {
    pub fn open(
        server: Server,
        folder: PathBuf,
        godot: &Godot,
        stock: Option<&Stock>,
    ) -> Result<Self> {
        // It lasts, because a large game's media is slow to fetch.
        let home = paths::target()?.join("showroom-cache");
        let display = Display::sized(WIDTH, HEIGHT)?;
        let mut command = godot.windowed(&display)?;
        command
            .args(["--resolution", &format!("{WIDTH}x{HEIGHT}"), "--script"])
            .arg(super::source().join("photographer.gd"))
            .args(["--", "--address", ADDRESS, "--name", "ours"])
            .args(["--port", &server.port.to_string()])
            .args(["--settings", ""])
            .env("OVERSEER_CACHE", home.join("ours"))
            .env("SHOWROOM_FOLDER", &folder);
        let ours = Client::start("our client", command)?;
        let start_stock = |stock: &Stock| -> Result<_> {
            let display = Display::sized(WIDTH, HEIGHT)?;
            let settings = format!(
                "screen_w = {WIDTH}\nscreen_h = {HEIGHT}\nviewing_range = {RANGE}\nfps_max = 30\n\
                 fps_max_unfocused = 30\nnode_highlighting = none\nscreen_dpi = 96\n"
            );
            let command = stock.join(&display, &home, server.port, "stock", &settings)?;
            Ok((Client::start("the stock client", command)?, display))
        };
        Ok(Self {
            ours,
            stock: stock.map(start_stock).transpose()?,
            _display: display,
            server,
            folder,
            dots: 0,
            rests_since: Instant::now(),
            sky: Some(NOON),
        })
    }

    /// Our picture, and the stock client's.
    pub fn photograph(&mut self, exhibit: &Exhibit) -> Result<(RgbImage, Option<RgbImage>)> {
        self.ask_for(exhibit)?;
        let file = self.folder.join(format!("{}.rgb", exhibit.index));
        let bytes = self.ours.wait_for("the picture", &mut self.server, |_| {
            if let Some((stock, _)) = &self.stock
                && self.rests_since.elapsed() > LONGEST_REST
            {
                stock.child.suspend(false);
            }
            Ok(fs::read(&file).ok())
        })?;
        fs::remove_file(file)?;
        let ours = RgbImage::from_raw(WIDTH, HEIGHT, bytes).context("our window is too small")?;

        let sky = (!exhibit.dresses).then_some(exhibit.time);
        let is_new_sky = sky.is_none() || sky != self.sky;
        self.sky = sky;
        let fewest = if is_new_sky { SKY_FRAMES } else { 0 };
        let (mut last, mut still) = (Vec::new(), 0);
        for frame in 0.. {
            let Some(pixels) = self.next_frame(exhibit)? else {
                return Ok((ours, None));
            };
            let below_dot = (WIDTH * DOT * 4) as usize..;
            let is_same = last.get(below_dot.clone()) == pixels.get(below_dot);
            still = if is_same { still + 1 } else { 0 };
            last = pixels;
            if still >= STILL_FRAMES || frame >= MOST_FRAMES.max(fewest) {
                break;
            }
        }
        if let Some((stock, _)) = &self.stock {
            stock.child.suspend(true);
            self.rests_since = Instant::now();
        }
        let mut stock = picture::from_screen(WIDTH, HEIGHT, &last)?;
        for (x, y) in (0..DOT).flat_map(|x| (0..DOT).map(move |y| (x, y))) {
            stock.put_pixel(x, y, *stock.get_pixel(DOT, DOT));
        }
        Ok((ours, Some(stock)))
    }

    /// Names the exhibit, and a new colour for the dot.
    fn ask_for(&mut self, exhibit: &Exhibit) -> Result<Rgb<u8>> {
        self.dots = self.dots.wrapping_add(1);
        let clients = 1 + usize::from(self.stock.is_some());
        let wanted = format!("{} {clients} ff{:02x}ff", exhibit.index, self.dots);
        files::replace(&self.folder.join("wanted"), wanted)?;
        Ok(Rgb([0xff, self.dots, 0xff]))
    }

    /// A frame that the stock client began after this call.
    fn next_frame(&mut self, exhibit: &Exhibit) -> Result<Option<Vec<u8>>> {
        let Rgb(dot) = self.ask_for(exhibit)?;
        let Some((client, display)) = &mut self.stock else {
            return Ok(None);
        };
        client.child.suspend(false);
        client.wait_for("a frame", &mut self.server, |_| {
            Ok((display.pixels(1)?[..3] == dot).then_some(()))
        })?;
        display.pixels((WIDTH * HEIGHT) as usize).map(Some)
    }

    /// Our client's `problems` so far, one to a line.
    pub fn problems(&self) -> Result<String> {
        files::read_text(&self.folder.join("problems"))
    }

    /// What our client printed.
    pub fn log(&self) -> Result<String> {
        self.ours.log()
    }
}
