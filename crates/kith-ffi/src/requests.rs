//! The calls that answer in JSON.

use crate::errors::guard;
use crate::pointers::{optional_out, out, text};
use crate::society::lock;
use crate::{KithSociety, KithStatus, KithText, LentText};

/// Does anything that has no function of its own, such as `{"request": "bonds", "id": 1}`. docs/requests.md lists them.
///
/// `answer` gets a JSON object, and may be null. An answer lasts until the society's next kith_request(),
/// kith_poll_watcher() or kith_load().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_request(
    society: *mut KithSociety,
    request: KithText,
    answer: *mut KithText,
) -> KithStatus {
    guard(|| {
        // SAFETY: The caller passes a live society, readable text, and null or room for a text. The request may be the
        // last answer, which is not replaced until it has been read.
        let (mut society, request, answer) =
            unsafe { (lock(society)?, text(request, "request")?, optional_out(answer, "answer")?) };
        let json = society.host.request(request)?;
        if let Some(answer) = answer {
            answer.write(society.lend(json));
        }
        Ok(())
    })
}

/// After the request `watch`, takes up any edit to the rules' folders. It is cheap, so call it between any two ticks.
///
/// `report` gets empty text if there was no edit, or else what changed, as JSON that lasts as an answer does.
/// If the edited rules don't load, the status is KITH_STATUS_RULES and the last good ones run on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kith_poll_watcher(society: *mut KithSociety, report: *mut KithText) -> KithStatus {
    guard(|| {
        // SAFETY: The caller passes a live society, and room for a text.
        let (mut society, report) = unsafe { (lock(society)?, out(report, "report")?) };
        let json = society.host.poll_watcher()?;
        report.write(json.map_or(LentText::EMPTY, |json| society.lend(json)));
        Ok(())
    })
}
