apiVersion: v1
kind: ConfigMap
metadata: {{- include "upgrade-readiness.metadata" . | nindent 2 }}
data:
  settings.json: {{ dict "allowWrites" .Values.allowWrites | toJson | quote }}
  {{- (.Files.Glob "files/*").AsConfig | nindent 2 }}
