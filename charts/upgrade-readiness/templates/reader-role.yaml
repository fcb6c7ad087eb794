{{- if .Values.readerRole.create }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: upgrade-readiness-reader
  labels: {{- include "upgrade-readiness.labels" . | nindent 4 }}
  annotations:
    kubernetes.io/description: Reads what the upgrade checks need. That includes MachineConfigs, which hold secrets.
rules: {{- .Files.Get "reader-rules.yaml" | nindent 2 }}
{{- with .Values.readerRole.groups }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: upgrade-readiness-reader
  labels: {{- include "upgrade-readiness.labels" $ | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: upgrade-readiness-reader
subjects:
  {{- range . }}
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: {{ . | quote }}
  {{- end }}
{{- end }}
{{- else if .Values.readerRole.groups }}
{{- fail "readerRole.groups needs readerRole.create=true" }}
{{- end }}
