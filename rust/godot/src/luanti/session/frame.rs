//! Gives a node what it needs of its session in a frame.

use std::rc::Rc;
use std::time::Instant;

use overseer_channel::ViewState;

use super::GoannaSession;
use crate::frame::context::FrameContext;
use crate::node_ref::NodeRef;

/// Runs `draw` on the session's frame budget. It is given `None` unless a world has been loaded.
pub fn with_frame<T>(
    session: &NodeRef<GoannaSession>,
    draw: impl FnOnce(Option<&FrameContext>) -> T,
) -> T {
    let Some(begun) = session.get() else {
        return draw(None);
    };
    let scope = begun.bind().budget.begin();
    let ctx = context_of(&begun.bind(), scope.deadline);
    let result = draw(ctx.as_ref());
    // A script may have freed the session meanwhile.
    if let Some(mut session) = session.get() {
        session.bind_mut().budget.end(scope);
    }
    result
}

fn context_of(session: &GoannaSession, deadline: Instant) -> Option<FrameContext> {
    let connection = session.connection.as_ref()?;
    Some(FrameContext {
        assets: session.assets.clone()?,
        world: Rc::clone(&connection.world),
        workers: Rc::clone(&connection.workers),
        problems: connection.problems.clone(),
        unmeshed: Rc::clone(&connection.unmeshed),
        particles: Rc::clone(&connection.particles),
        sounds: Rc::clone(&connection.sounds),
        nearby: Rc::clone(&connection.nearby),
        is_planning: connection.is_planning(),
        observation: connection
            .channel
            .client
            .view()
            .and_then(ViewState::shown)
            .cloned(),
        cutaway: Rc::clone(&connection.cutaway),
        view_range: session.view_range,
        seconds: connection.frame_seconds,
        deadline,
    })
}
