//! The record that a page holds, and how to verify it.

use std::{io::Write, sync::OnceLock};

use craps_protocol::{Event, Match, record};
use data_encoding::BASE64;
use flate2::{Compression, write::GzEncoder};
use maud::{Markup, html};

/// The link's address, which is made once for each state of a match.
#[derive(Default)]
pub(super) struct Download(OnceLock<String>);

impl Download {
    /// The plain record would be larger than the rest of the page, so the link holds it in gzip.
    /// Where scripts run, they unpack it.
    pub(super) fn offer(&self, state: &Match, events: &[Event]) -> Markup {
        let address = self.0.get_or_init(|| {
            let text: String = events.iter().map(|event| record::to_line(event) + "\n").collect();
            let mut packer = GzEncoder::new(Vec::new(), Compression::default());
            // Writing to memory cannot fail.
            let packed = packer.write_all(text.as_bytes()).and_then(|()| packer.finish());
            format!("data:application/gzip;base64,{}", BASE64.encode(&packed.unwrap_or_default()))
        });
        let file = format!("craps-{}.jsonl.gz", state.id());
        html! {
            h2 { "Check the dice" }
            p {
                "To recompute every die and result of this match, download its record and run: "
                code { "craps verify " span #file { (file) } }
            }
            a #download .button download=(file) href=(address) { "Download the record" }
        }
    }
}
