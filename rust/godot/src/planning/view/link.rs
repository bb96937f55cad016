//! A view's way to the overseer channel of its session.

use std::rc::Rc;

use godot::prelude::*;
use overseer_channel::{ChannelClient, CloseReason, Event, ViewState};
use overseer_world::World;

use crate::luanti::session::GoannaSession;

/// The closures that its methods take must not emit signals: handlers could not reach the session.
pub struct ChannelLink(pub Option<Gd<GoannaSession>>);

impl ChannelLink {
    /// `None` without a connection.
    pub fn with_client<T>(&self, act: impl FnOnce(&mut ChannelClient) -> T) -> Option<T> {
        let mut session = self.0.clone()?;
        let mut session = session.bind_mut();
        Some(act(&mut session.connection.as_mut()?.channel.client))
    }

    /// `None` before the server's hello.
    pub fn change<T>(&self, change: impl FnOnce(&mut ViewState) -> T) -> Option<T> {
        self.with_client(|client| client.view_mut().map(change))?
    }

    /// The default before the server's hello.
    pub fn read<T: Default>(&self, read: impl FnOnce(&ViewState) -> T) -> T {
        self.change(|view| read(view)).unwrap_or_default()
    }

    pub fn poll_event(&self) -> Option<Event> {
        self.with_client(ChannelClient::poll_event)?
    }

    /// Sends what the view has asked for now, so that it does not wait for the next frame.
    pub fn flush(&self) {
        if let Some(mut session) = self.0.clone()
            && let Some(connection) = &mut session.bind_mut().connection
        {
            connection.update_channel();
        }
    }

    /// Whether the server has just said that it does not know `/overseer`.
    pub fn take_lacks_modpack(&self) -> bool {
        self.0.clone().is_some_and(|mut session| {
            let mut session = session.bind_mut();
            (session.connection.as_mut())
                .is_some_and(|it| std::mem::take(&mut it.channel.lacks_modpack))
        })
    }

    pub fn world(&self) -> Option<Rc<World>> {
        Some(Rc::clone(
            &self.0.as_ref()?.bind().connection.as_ref()?.world,
        ))
    }

    pub fn player_name(&self) -> String {
        let name = |world: Rc<World>| Some(world.objects.get(world.player_id()?)?.name.clone());
        self.world().and_then(name).unwrap_or_default()
    }

    /// Why the view has closed, as scripts are told.
    pub fn explain(&self, reason: CloseReason) -> &'static str {
        let session = self.0.as_ref().map(Gd::bind);
        let connection = session
            .as_ref()
            .and_then(|session| session.connection.as_ref());
        match (connection.filter(|connection| connection.is_up()), reason) {
            (None, _) => "disconnected",
            (Some(connection), _) if connection.channel.refused => "no_channels",
            (_, CloseReason::Left) => "left",
            (_, CloseReason::GrantRemoved) => "grant_removed",
            (_, CloseReason::Bye) => "bye",
            (_, CloseReason::TimedOut) => "timed_out",
        }
    }
}
