use std::time::Duration;

use crate::{
    Reply, Request,
    limits::{HEARTBEAT, PINGS},
    wire::Message,
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex},
    time::{Instant, sleep, timeout},
};

use super::{Channel, ChannelError};

const PIPE: usize = 4096;
const PROMISED: Duration = Duration::from_secs(15);
const HOUR: Duration = Duration::from_secs(3600);

/// The server's end, and the client's as bare bytes.
fn link() -> (Channel<Request, Reply>, DuplexStream) {
    let (ours, theirs) = duplex(PIPE);
    (Channel::remote(ours), theirs)
}

async fn is_found_silent<T>(work: impl Future<Output = Result<T, ChannelError>>) {
    let began = Instant::now();
    assert!(matches!(timeout(PROMISED, work).await, Ok(Err(ChannelError::Silent))));
    assert!(began.elapsed().as_secs() >= 10, "dropped after {:?}", began.elapsed());
}

#[tokio::test(start_paused = true)]
async fn a_silent_peer_is_noticed_whenever_it_last_spoke() {
    for millis in [0, 1, 2499, 2500, 2501, 9000] {
        let (mut server, mut client) = link();
        assert!(timeout(Duration::from_millis(millis), server.receive()).await.is_err());
        client.write_all(&Request::Leave.frame()).await.unwrap();
        assert_eq!(server.receive().await.unwrap(), Request::Leave);
        is_found_silent(server.receive()).await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_silent_peer_is_noticed_at_a_busy_table() {
    let (mut server, _client) = link();
    is_found_silent(async {
        loop {
            match timeout(Duration::from_millis(100), server.receive()).await {
                Ok(received) => return received,
                Err(_) => server.send(&Reply::Resumed).await.unwrap(),
            }
        }
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn a_frame_that_trickles_in_counts_as_silence() {
    let (mut server, mut client) = link();
    tokio::spawn(async move {
        client.write_u32(1000).await.unwrap();
        while client.write_u8(0).await.is_ok() {
            sleep(Duration::from_secs(1)).await;
        }
    });
    is_found_silent(server.receive()).await;
}

#[tokio::test(start_paused = true)]
async fn heartbeats_keep_an_idle_link_alive() {
    let (mut server, client) = link();
    let mut client = Channel::<Reply, Request>::remote(client);
    tokio::select! {
        ended = server.receive() => panic!("{ended:?}"),
        ended = client.receive() => panic!("{ended:?}"),
        () = sleep(HOUR) => {}
    }
}

#[tokio::test(start_paused = true)]
async fn an_end_that_only_listens_to_a_busy_table_still_pings() {
    let (mut server, client) = link();
    let mut watcher = Channel::<Reply, Request>::remote(client);
    tokio::spawn(async move { while watcher.receive().await.is_ok() {} });
    for _ in 0..120 {
        assert!(timeout(HEARTBEAT / 5, server.receive()).await.is_err());
        server.send(&Reply::Resumed).await.unwrap();
    }
}

#[tokio::test(start_paused = true)]
async fn a_peer_that_refuses_to_read_is_dropped() {
    let (mut server, _client) = link();
    server.queue(&[0; 2 * PIPE]);
    is_found_silent(server.flush()).await;
}

#[tokio::test(start_paused = true)]
async fn a_peer_that_reads_slowly_is_waited_for() {
    let (mut server, mut client) = link();
    tokio::spawn(async move {
        while client.read_exact(&mut [0; PIPE]).await.is_ok() {
            sleep(Duration::from_secs(9)).await;
        }
    });
    server.queue(&[0; 10 * PIPE]);
    server.flush().await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn an_end_in_this_process_may_be_silent_for_ever() {
    let (ours, _theirs) = duplex(PIPE);
    assert!(timeout(HOUR, Channel::<Request, Reply>::in_memory(ours).receive()).await.is_err());
}

#[tokio::test(start_paused = true)]
async fn pings_are_limited_between_two_beats() {
    let (mut server, mut client) = link();
    let pings = |count| Request::Ping.frame().repeat(count as usize);
    for _ in 0..3 {
        client.write_all(&pings(PINGS)).await.unwrap();
        assert!(timeout(HEARTBEAT.mul_f32(1.1), server.receive()).await.is_err());
    }
    client.write_all(&pings(PINGS + 1)).await.unwrap();
    assert!(matches!(server.receive().await, Err(ChannelError::Flooded)));
}

#[tokio::test]
async fn an_end_within_a_frame_is_a_closed_connection() {
    let frame = Request::Leave.frame();
    for length in 0..frame.len() {
        let (mut server, mut client) = link();
        client.write_all(&frame[..length]).await.unwrap();
        drop(client);
        assert!(matches!(server.receive().await, Err(ChannelError::Closed)), "{length}");
    }
}
