apiVersion: console.openshift.io/v1
kind: ConsolePlugin
metadata:
  name: upgrade-readiness
  labels: {{- include "upgrade-readiness.labels" . | nindent 4 }}
spec:
  displayName: Upgrade readiness
  i18n:
    loadType: Preload
  backend:
    type: Service
    service:
      name: upgrade-readiness
      namespace: {{ .Release.Namespace | quote }}
      port: 9443
      basePath: /
