use crate::net::listen::best_of;

#[test]
fn the_address_of_a_bare_cable_is_used_if_there_is_no_other() {
    let best = |all: &[&str]| best_of(all.iter().map(|ip| ip.parse().unwrap()));
    assert_eq!(best(&["127.0.0.1", "fe80::1", "169.254.3.4"]), "169.254.3.4".parse().ok());
    assert_eq!(best(&["169.254.3.4", "192.168.0.2"]), "192.168.0.2".parse().ok());
}
