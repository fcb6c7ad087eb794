apiVersion: v1
kind: ServiceAccount
metadata: {{- include "upgrade-readiness.metadata" . | nindent 2 }}
automountServiceAccountToken: false
---
# There is no PodDisruptionBudget and no local storage, so that these pods never hold a drain.
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "upgrade-readiness.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {{- include "upgrade-readiness.selector" . | nindent 6 }}
  strategy:
    # A rollout needs no spare room.
    rollingUpdate:
      maxSurge: 0
      maxUnavailable: 1
  template:
    metadata:
      labels: {{- include "upgrade-readiness.selector" . | nindent 8 }}
      annotations:
        checksum/config: {{ include (print .Template.BasePath "/configmap.yaml") . | sha256sum }}
    spec:
      {{- include "upgrade-readiness.pod" . | nindent 6 }}
      serviceAccountName: upgrade-readiness
      terminationGracePeriodSeconds: 15
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "upgrade-readiness.selector" . | nindent 14 }}
      containers:
        - name: nginx
          {{- include "upgrade-readiness.container" . | nindent 10 }}
          command: [bash, /etc/upgrade-readiness/config/serve.sh]
          env:
            - name: POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: PORT
              value: '9443'
            - name: INSTALLED_KUBERNETES_MINOR
              value: {{ (semver .Capabilities.KubeVersion.Version).Minor | quote }}
          ports:
            - name: https
              containerPort: 9443
          readinessProbe:
            httpGet: { scheme: HTTPS, port: https, path: /plugin-manifest.json }
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { scheme: HTTPS, port: https, path: /settings.json }
            initialDelaySeconds: 15
            periodSeconds: 20
            timeoutSeconds: 5
          volumeMounts:
            - { name: config, mountPath: /etc/upgrade-readiness/config, readOnly: true }
            - { name: tls, mountPath: /etc/upgrade-readiness/tls, readOnly: true }
            - { name: api, mountPath: /etc/upgrade-readiness/api, readOnly: true }
      volumes:
        - name: config
          configMap:
            name: upgrade-readiness
        - name: tls
          secret:
            secretName: upgrade-readiness-tls
        # The CA alone: /version needs no token.
        - name: api
          configMap:
            name: kube-root-ca.crt
