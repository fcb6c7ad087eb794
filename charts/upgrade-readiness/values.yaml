# The one image that the chart runs, for the web server and the hooks alike.
image:
  # Empty means the image stream "upgrade-readiness" in the release's namespace, which a build on the cluster fills.
  repository: ''
  tag: latest
  # sha256:... Wins over the tag. An ImageDigestMirrorSet applies only to images named by digest.
  digest: ''
  # Empty means Always for the tag "latest", else IfNotPresent.
  pullPolicy: ''
  # Names of Secrets in the release's namespace.
  pullSecrets: []

# Shows the wizards' Apply and Undo buttons. They act as the signed-in user, and grant nobody anything.
allowWrites: false

# Adds the plugin to the console on install, and takes it out on uninstall.
# Set it to false where GitOps owns consoles.operator.openshift.io/cluster.
enablePlugin: true

# The ClusterRole "upgrade-readiness-reader", with what the checks read.
# That includes MachineConfigs, which hold the cluster's pull secret and may hold other secrets.
readerRole:
  create: false
  # Groups to bind it to.
  groups: []

networkPolicy:
  create: true
  # The pods ask the API server for its version, and may reach no other port.
  apiServerPorts: [443, 6443]

replicas: 2
resources:
  requests:
    cpu: 10m
    memory: 32Mi
  limits:
    memory: 128Mi
nodeSelector: {}
tolerations: []
priorityClassName: ''
