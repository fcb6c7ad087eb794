# shellcheck shell=bash
# What serve.sh and plugin.sh share.

# host_port HOST PORT, with the brackets that IPv6 needs.
host_port() {
  if [[ $1 == *:* ]]; then echo "[$1]:$2"; else echo "$1:$2"; fi
}

# api PATH [CURL_OPTION...]
api() {
  curl --silent --show-error --max-time 5 --noproxy '*' --cacert /etc/upgrade-readiness/api/ca.crt "${@:2}" \
    "https://$(host_port "$KUBERNETES_SERVICE_HOST" "$KUBERNETES_SERVICE_PORT")$1"
}
