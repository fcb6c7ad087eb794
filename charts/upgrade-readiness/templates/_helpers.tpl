{{/* The console knows a plugin by one name, so a cluster holds one release and the names are fixed. */}}
{{- define "upgrade-readiness.labels" -}}
app.kubernetes.io/name: upgrade-readiness
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "upgrade-readiness.metadata" -}}
name: upgrade-readiness
namespace: {{ .Release.Namespace | quote }}
labels: {{- include "upgrade-readiness.labels" . | nindent 2 }}
{{- end }}

{{- define "upgrade-readiness.selector" -}}
app.kubernetes.io/name: upgrade-readiness
app.kubernetes.io/component: server
{{- end }}

{{/* No user or group is set: OpenShift's restricted-v2 constraint assigns them. */}}
{{- define "upgrade-readiness.pod" -}}
automountServiceAccountToken: false
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  seccompProfile:
    type: RuntimeDefault
{{- with .Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ . | quote }}
  {{- end }}
{{- end }}
{{- with .Values.nodeSelector }}
nodeSelector: {{- toYaml . | nindent 2 }}
{{- end }}
{{- with .Values.tolerations }}
tolerations: {{- toYaml . | nindent 2 }}
{{- end }}
{{- with .Values.priorityClassName }}
priorityClassName: {{ . | quote }}
{{- end }}
{{- end }}

{{- define "upgrade-readiness.container" -}}
{{- $image := .Values.image }}
{{- $built := printf "image-registry.openshift-image-registry.svc:5000/%s/upgrade-readiness" .Release.Namespace -}}
image: "{{ $image.repository | default $built }}{{ if $image.digest }}@{{ $image.digest }}{{ else }}:{{ $image.tag }}{{ end }}"
{{- with $image.pullPolicy }}
imagePullPolicy: {{ . }}
{{- end }}
resources: {{- toYaml .Values.resources | nindent 2 }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]
{{- end }}

{{- define "upgrade-readiness.hook" -}}
helm.sh/hook: {{ .events }}
helm.sh/hook-weight: {{ .weight | quote }}
helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
{{- end }}
