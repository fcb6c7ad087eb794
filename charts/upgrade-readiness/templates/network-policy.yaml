{{- if .Values.networkPolicy.create }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "upgrade-readiness.metadata" . | nindent 2 }}
spec:
  # The hooks' pods too, so that they reach the API server in a namespace that denies all by default.
  podSelector:
    matchLabels:
      app.kubernetes.io/name: upgrade-readiness
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: openshift-console
      ports:
        - port: 9443
  egress:
    - ports:
        {{- range .Values.networkPolicy.apiServerPorts }}
        - port: {{ . }}
        {{- end }}
{{- end }}
