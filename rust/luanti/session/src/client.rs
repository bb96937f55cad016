//! A whole connection apart from its socket: datagrams and commands in, datagrams and events out.

#[cfg(test)]
mod tests;

use std::net::IpAddr;
use std::time::{Duration, Instant};

use luanti_protocol::commands::client_to_server::ToServerCommand;

use crate::decode::{Packet, decode};
use crate::login::{Login, Output};
use crate::outbox::Outbox;
use crate::position_reporter::PositionReporter;
use crate::transport::{End, Transport};
use crate::{Command, Config, Event, Failure, encode};

/// A goodbye or a closed port can overtake the packet that gives the reason.
const WAIT_FOR_REASON: Duration = Duration::from_millis(250);
/// No commands are taken while this many datagrams (about 4 MiB) wait for the server.
const MAX_UNSENT: usize = 8192;
/// No more commands are taken while this many wait for the game to start.
const MAX_HELD: usize = 1024;

/// After any `handle_` call, and every few milliseconds, call `poll` and send what the
/// transport then has to transmit. A failure from any call ends the connection.
pub(crate) struct Client<'a> {
    pub transport: Transport,
    login: Login,
    reporter: PositionReporter,
    outbox: &'a mut Outbox,
    held: Vec<Command>,
    timeout: Duration,
    ending: Option<(Instant, Failure)>,
}

impl<'a> Client<'a> {
    pub fn new(config: &Config, server: IpAddr, outbox: &'a mut Outbox, now: Instant) -> Self {
        Self {
            transport: Transport::new(config.timeout, now),
            login: Login::new(config.clone(), server, now),
            reporter: PositionReporter::new(&config.name, now),
            outbox,
            held: Vec::new(),
            timeout: config.timeout,
            ending: None,
        }
    }

    /// Whether `poll` has work to do at once.
    pub fn is_busy(&self) -> bool {
        self.login.is_busy()
    }

    /// Whether there is room for another command.
    pub fn takes_commands(&self) -> bool {
        self.held.len() < MAX_HELD && self.transport.backlog() < MAX_UNSENT
    }

    /// The owner can show the world now.
    pub fn set_ready(&mut self) {
        self.login.set_ready();
    }

    pub fn handle_command(&mut self, command: Command) {
        match command {
            Command::Position(report) => self.reporter.set(report),
            Command::FetchSounds(names) if self.login.is_playing() => {
                self.login.fetch_sounds(names)
            }
            Command::ChangePassword { old, new } if self.login.is_playing() => {
                let mut out = Output::default();
                self.login.change_password(&old, new, &mut out);
                self.carry_out(out, 0);
            }
            command if self.login.is_playing() => {
                self.send(encode::packets(command, self.reporter.latest()))
            }
            command => self.held.push(command),
        }
    }

    pub fn handle_datagram(&mut self, datagram: &[u8], now: Instant) -> Result<(), Failure> {
        self.transport.handle_datagram(datagram, now);
        while let Some(message) = self.transport.poll_message() {
            let mut out = Output::default();
            let handled = decode(&message, self.login.version)
                .into_iter()
                .try_for_each(|packet| self.handle_packet(packet, now, &mut out));
            self.carry_out(out, message.len());
            handled?;
        }
        Ok(())
    }

    /// The server's host says that its port is closed.
    pub fn handle_closed_port(&mut self, now: Instant) {
        self.ending
            .get_or_insert((now + WAIT_FOR_REASON, Failure::ServerGone));
    }

    pub fn poll(&mut self, now: Instant) -> Result<(), Failure> {
        let mut out = Output::default();
        self.login.poll(now, &mut out)?;
        self.carry_out(out, 0);
        if self.login.is_playing() {
            std::mem::take(&mut self.held)
                .into_iter()
                .for_each(|command| self.handle_command(command));
            if let Some(report) = self.reporter.poll(now) {
                self.send(encode::packets(Command::Position(report), None));
            }
        } else if now - self.login.last_progress.max(self.transport.last_piece()) >= self.timeout {
            return Err(Failure::TimedOut);
        }
        let blocks = self.outbox.deliver()?;
        self.send(encode::got_blocks(&blocks));

        match self.transport.end(now) {
            Some(End::TimedOut) => return Err(Failure::TimedOut),
            Some(End::Overflow) => {
                return Err(Failure::Protocol(
                    "it sends too many unfinished packets".to_owned(),
                ));
            }
            Some(End::Goodbye) => {
                self.ending
                    .get_or_insert((now + WAIT_FOR_REASON, Failure::Closed))
                    .1 = Failure::Closed
            }
            None => {}
        }
        self.ending
            .take_if(|(due, _)| now >= *due)
            .map_or(Ok(()), |(_, failure)| Err(failure))
    }

    fn handle_packet(
        &mut self,
        packet: Packet,
        now: Instant,
        out: &mut Output,
    ) -> Result<(), Failure> {
        match &packet {
            Packet::BadBlock(position) => {
                out.packets.extend(encode::got_blocks(&[*position]));
                return Ok(());
            }
            Packet::Accepted { report_interval } => self.reporter.set_interval(*report_interval),
            Packet::Event(Event::World(update)) => self.reporter.watch(update),
            _ => {}
        }
        self.login.handle(packet, now, out)
    }

    fn carry_out(&mut self, out: Output, packet_bytes: usize) {
        let share = packet_bytes / out.events.len().max(1);
        for event in out.events {
            // Media has its own limit, and its progress events hold none of it.
            let bytes = if matches!(event, Event::Progress(_) | Event::Media(_)) {
                0
            } else {
                share
            };
            self.outbox.push(event, bytes);
        }
        self.send(out.packets);
    }

    fn send(&mut self, packets: impl IntoIterator<Item = ToServerCommand>) {
        for packet in packets {
            if let Err(problem) = encode::send(&mut self.transport, &packet) {
                self.outbox.push(Event::Problem(problem), 0);
            }
        }
    }
}
