#!/bin/bash
# plugin.sh enable|disable: adds or removes this plugin's one entry in the console operator's spec.plugins.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "${0%/*}/api.sh"

readonly ACTION=$1 PLUGIN=upgrade-readiness

console() {
  api /apis/operator.openshift.io/v1/consoles/cluster "$@" \
    --header @<(echo "Authorization: Bearer $(</etc/upgrade-readiness/api/token)")
}

# The image has no JSON parser, but the API server's YAML has a fixed layout.
read_console() {
  local line section='' field='' yaml
  version='' plugins=()
  yaml=$(console --header 'Accept: application/yaml' --write-out 'httpStatus: %{http_code}') || return
  status=${yaml##*httpStatus: }
  while IFS= read -r line; do
    if [[ $line =~ ^([a-zA-Z]+): ]]; then section=${BASH_REMATCH[1]}; fi
    if [[ $line =~ ^\ \ ([a-zA-Z]+): ]]; then field=${BASH_REMATCH[1]}; fi
    case "$section.$field.$line" in
      'metadata.resourceVersion.  resourceVersion: '*) version=${line#*: } ;;
      'spec.plugins.  - '*) plugins+=("${line#  - }") ;;
    esac
  done <<<"$yaml"
  [[ $status == 200 || $status == 404 ]] || { echo "$yaml" >&2 && return 1; }
}

# Prints the JSON patch operation that is needed next, or nothing.
next_operation() {
  local index
  for index in "${!plugins[@]}"; do
    [[ ${plugins[index]} == "$PLUGIN" ]] || continue
    if [[ $ACTION == disable ]]; then echo "{\"op\":\"remove\",\"path\":\"/spec/plugins/$index\"}"; fi
    return
  done
  if [[ $ACTION == disable ]]; then return; fi
  if ((${#plugins[@]} > 0)); then
    echo "{\"op\":\"add\",\"path\":\"/spec/plugins/-\",\"value\":\"$PLUGIN\"}"
  else
    echo "{\"op\":\"add\",\"path\":\"/spec/plugins\",\"value\":[\"$PLUGIN\"]}"
  fi
}

for _ in {1..20}; do
  read_console || { sleep 2 && continue; }
  operation=$(next_operation)
  if [[ -z $operation ]]; then
    echo "$PLUGIN is ${ACTION}d."
    exit 0
  fi
  if [[ $status == 404 ]]; then
    echo 'This cluster has no console: consoles.operator.openshift.io/cluster does not exist.' >&2
    exit 1
  fi
  # The test fails the patch if anyone has changed the object since it was read.
  console --fail --output /dev/null --request PATCH --header 'Content-Type: application/json-patch+json' \
    --data "[{\"op\":\"test\",\"path\":\"/metadata/resourceVersion\",\"value\":$version},$operation]" || sleep 1
done
echo "Could not $ACTION $PLUGIN in consoles.operator.openshift.io/cluster." >&2
exit 1
