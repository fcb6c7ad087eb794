#!/bin/bash
# Runs nginx, and keeps its certificate and the plugin manifest current.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "${0%/*}/api.sh"

# Consoles up to 4.14 take only the legacy manifest, those from 4.22 only the standard one, and those between take
# both. Kubernetes 1.30 is 4.17, so a console that lags the API server during an upgrade is still served.
readonly STANDARD_FROM_MINOR=30

# Until the API server answers, go by the version that Helm saw.
minor=$INSTALLED_KUBERNETES_MINOR

choose_manifest() {
  local file=plugin-manifest-legacy.json
  if [[ $(api /version --fail) =~ \"gitVersion\":\ *\"v1\.([0-9]+) ]]; then minor=${BASH_REMATCH[1]}; fi
  if ((minor >= STANDARD_FROM_MINOR)); then file=plugin-manifest.json; fi
  ln -sf "/opt/app-root/src/$file" /dev/shm/next.json
  mv -f /dev/shm/next.json /dev/shm/plugin-manifest.json
}

certificate() {
  cat /etc/upgrade-readiness/tls/tls.crt
}

echo "listen $(host_port "$POD_IP" "$PORT") ssl;" >/dev/shm/listen.conf
choose_manifest
loaded=$(certificate)
nginx -e stderr -c "${0%/*}/nginx.conf" &
nginx=$!
trap 'kill -QUIT "$nginx"; wait "$nginx"; exit 0' TERM INT QUIT

while kill -0 "$nginx"; do
  # In the background, so that a signal ends the wait.
  sleep "${POLL_SECONDS:-60}" >/dev/null 2>&1 &
  wait $!
  choose_manifest
  current=$(certificate)
  if [[ $current != "$loaded" ]]; then
    echo 'The serving certificate has changed. Reloading nginx.'
    kill -HUP "$nginx"
    loaded=$current
  fi
done
exit 1
