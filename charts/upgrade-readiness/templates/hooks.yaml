{{- if .Values.enablePlugin }}
{{- $always := dict "events" "post-install,post-upgrade,pre-delete" "weight" -1 }}
# The role and its binding are hooks too, so that the right to change the console lasts only as long as a job.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: upgrade-readiness-hook
  labels: {{- include "upgrade-readiness.labels" . | nindent 4 }}
  annotations: {{- include "upgrade-readiness.hook" $always | nindent 4 }}
rules:
  - apiGroups: [operator.openshift.io]
    resources: [consoles]
    resourceNames: [cluster]
    verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: upgrade-readiness-hook
  labels: {{- include "upgrade-readiness.labels" . | nindent 4 }}
  annotations: {{- include "upgrade-readiness.hook" $always | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: upgrade-readiness-hook
subjects:
  - kind: ServiceAccount
    name: upgrade-readiness-hook
    namespace: {{ .Release.Namespace | quote }}
---
# No hook: OpenShift needs a moment to give a new account its pull secret for the cluster's registry.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: upgrade-readiness-hook
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "upgrade-readiness.labels" . | nindent 4 }}
automountServiceAccountToken: false
{{- range $action, $events := dict "enable" "post-install,post-upgrade" "disable" "pre-delete" }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: upgrade-readiness-{{ $action }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{- include "upgrade-readiness.labels" $ | nindent 4 }}
  annotations: {{- include "upgrade-readiness.hook" (dict "events" $events "weight" 0) | nindent 4 }}
spec:
  backoffLimit: 2
  activeDeadlineSeconds: 280
  template:
    metadata:
      labels:
        app.kubernetes.io/name: upgrade-readiness
        app.kubernetes.io/component: hook
    spec:
      {{- include "upgrade-readiness.pod" $ | nindent 6 }}
      serviceAccountName: upgrade-readiness-hook
      restartPolicy: Never
      containers:
        - name: {{ $action }}
          {{- include "upgrade-readiness.container" $ | nindent 10 }}
          command: [bash, /etc/upgrade-readiness/config/plugin.sh, {{ $action }}]
          volumeMounts:
            - { name: config, mountPath: /etc/upgrade-readiness/config, readOnly: true }
            - { name: api, mountPath: /etc/upgrade-readiness/api, readOnly: true }
      volumes:
        - name: config
          configMap:
            name: upgrade-readiness
        - name: api
          projected:
            sources:
              - configMap:
                  name: kube-root-ca.crt
              - serviceAccountToken:
                  path: token
                  expirationSeconds: 600
{{- end }}
{{- end }}
