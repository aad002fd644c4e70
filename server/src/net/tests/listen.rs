use crate::net::listen::{advice_among, best_of};

#[test]
fn the_address_of_a_bare_cable_is_used_if_there_is_no_other() {
    let best = |all: &[&str]| best_of(all.iter().map(|ip| ip.parse().unwrap()));
    assert_eq!(best(&["127.0.0.1", "fe80::1", "169.254.3.4"]), "169.254.3.4".parse().ok());
    assert_eq!(best(&["169.254.3.4", "192.168.0.2"]), "192.168.0.2".parse().ok());
}

#[test]
fn the_lans_address_is_given_beside_that_of_a_vpn() {
    let advice = |shown: &str, all: &[&str]| {
        let all: Vec<_> = all.iter().map(|ip| ip.parse().unwrap()).collect();
        let advice =
            advice_among("invite", &craps_protocol::Address::parse(shown, 7711).unwrap(), &all);
        advice.map(|advice| advice.split_once(". ").unwrap().0.to_owned()).unwrap_or_default()
    };
    for vpn in ["10.8.0.2", "100.70.1.2", "198.51.100.7"] {
        let expected =
            format!("On a network that does not reach {vpn}, put 192.168.1.5 in its place");
        assert_eq!(advice(vpn, &["127.0.0.1", "192.168.1.5", "fe80::1", vpn]), expected);
    }
    let only = "This invite works on your own network only";
    assert_eq!(advice("192.168.1.5", &["127.0.0.1", "192.168.1.5"]), only);
    assert_eq!(advice("198.51.100.7", &["192.168.1.5"]), "");
}
