//! Requests that keep an eye on a running game: warnings, profiles and recordings.

use serde_json::json;

use super::{Answer, Request, done, nothing, with_text};
use crate::host::fields::Field;
use crate::host::{Error, ErrorKind, Host};
use crate::profile::Findings;

pub(super) const REQUESTS: &[Request] = &[
    ("status", &[], status),
    ("drain_warnings", &[], |host, _| Ok(with_text(&host.society.drain_warnings()))),
    ("start_profile", &[], start_profile),
    ("profile", &[], profile),
    ("stop_profile", &[], stop_profile),
    ("stream_recording", &["file"], stream_recording),
    ("flush_recording", &[], flush_recording),
    ("stop_recording", &[], stop_recording),
];

fn status(Host { society, .. }: &mut Host, _: &Field) -> Answer {
    Ok(json!({
        "tick": society.now(),
        // As a number, JavaScript would round it.
        "seed": society.seed().to_string(),
        "population": society.population(),
        "events_dropped": society.events_dropped(),
    }))
}

fn start_profile(host: &mut Host, _: &Field) -> Answer {
    host.society.start_profile();
    Ok(nothing())
}

fn profile(host: &mut Host, _: &Field) -> Answer {
    let unstarted = || Error::new(ErrorKind::Rejected, "no profile is under way; send `start_profile` first");
    Ok(crate::json::profile(&Findings::new(&host.society, Vec::new()).ok_or_else(unstarted)?, &[]))
}

fn stop_profile(host: &mut Host, request: &Field) -> Answer {
    profile(host, request).inspect(|_| _ = host.society.stop_profile())
}

fn stream_recording(host: &mut Host, request: &Field) -> Answer {
    done(host.stream_recording(request.optional("file", Field::text)?))
}

fn flush_recording(host: &mut Host, _: &Field) -> Answer {
    let failed = |error| Error::new(ErrorKind::File, format!("the recording can't be written: {error}"));
    done(host.society.flush_recording().map_err(failed))
}

fn stop_recording(host: &mut Host, _: &Field) -> Answer {
    host.society.stop_recording();
    Ok(nothing())
}
