#!/usr/bin/env bash
# Plays a match by `craps join` and one by ssh through a real bore 0.6, which is killed and started
# again during each. The host, the relay and the guest each have a network namespace, and the host
# takes no incoming connection. Needs root on Linux, iproute2, OpenSSH and jq.
#
# Usage: scripts/relay_namespaces.sh PATH/TO/craps PATH/TO/bore
set -euo pipefail
craps=$(realpath "$1") bore=$(realpath "$2") work=$(mktemp -d) net=craps-$$
cd "$work"
export CRAPS_RELAY_SECRET="snake eyes" BORE_SECRET="snake eyes"

clean_up() {
  # shellcheck disable=SC2046
  kill $(jobs -p) 2>/dev/null || true
  for place in host relay guest; do ip netns delete "$net-$place" || true; done
  rm -rf "$work"
}
trap clean_up EXIT

fail() { tail -n 5 ./*.out >&2; echo "FAILED: $1" >&2; exit 1; }
# Starts a command in a namespace, with its output in a file.
start() { : >"$2"; ip netns exec "$net-$1" "${@:3}" >>"$2" 2>&1 </dev/null & }
await() {
  for _ in {1..2400}; do grep -q "$2" "$1" && return; sleep 0.05; done
  fail "no $2 in $1"
}
start_relay() { start relay relay.out "$bore" server; relay=$!; await relay.out listening; }
listening() { grep '"listening"' host.out | jq -r ".$1"; }

# The relay forwards no packets, so the other two can reach only it.
ip netns add "$net-relay"
subnet=0
for place in host guest; do
  subnet=$((subnet + 1))
  ip netns add "$net-$place"
  ip -n "$net-relay" link add "to-$place" up type veth peer name uplink netns "$net-$place"
  ip -n "$net-relay" address add "10.0.$subnet.1/24" dev "to-$place"
  ip -n "$net-$place" address add "10.0.$subnet.2/24" dev uplink
  ip -n "$net-$place" link set uplink up
  ip -n "$net-$place" link set lo up
  ip -n "$net-$place" route add default via "10.0.$subnet.1"
done
ssh-keygen -q -t ed25519 -N '' -f key
start_relay

for way in join ssh; do
  start host host.out "$craps" host --data "host-$way" --name Ana --json --auto --to 40 \
    --chips 100000 --listen 127.0.0.1:7711 --ssh --relay 10.0.2.1
  host=$!
  await host.out '"listening"'
  if [ $way = join ]; then
    guest=("$craps" join "$(listening invite)" --data guest)
  else
    read -ra printed <<<"$(listening ssh)"
    guest=(ssh -F none -i key -o IdentitiesOnly=yes -o IdentityAgent=none -o BatchMode=yes
      -o UserKnownHostsFile=known_hosts -o StrictHostKeyChecking=accept-new "${printed[@]:1}" join)
  fi
  guest+=(--name Bo --json --auto)
  start guest guest.out "${guest[@]}"
  await guest.out '"rolled"'

  kill -KILL "$relay"
  wait "$relay" 2>/dev/null || true
  await host.out 'Dialling it again'
  grep -q '"match_ended"' host.out && fail "the match ended before the relay was killed"
  start_relay
  await host.out 'The relay is back'
  # ssh never reconnects by itself, so its guest runs the same command again.
  [ $way = ssh ] && start guest guest.out "${guest[@]}"

  await guest.out '"match_ended"'
  wait "$host" || fail "the host failed"
  ended=$(grep '"match_ended"' guest.out)
  [ "$ended" = "$(grep '"match_ended"' host.out)" ] || fail "the two ends disagree"
  [ "$(jq -r .reason <<<"$ended")" = wins ] || fail "the match was not played out"
  echo "By $way, across a restart of the relay: $ended"
done
